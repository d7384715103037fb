//! Columns are known by their headings, or asked about.

use super::*;

const ROW: &str = "5635287413528741256 = $130,321467564123658 = $23,Unsolvable.,85741258 = $4236";
const WRONG_ROW: &str = "$1,$1,$1,$1";

/// Checks one table, in which `@` is a row of right answers and `!` one of wrong ones.
fn checked(scratch: &Scratch, table: &str, flags: &[&str]) -> Ran {
    scratch.write("t.csv", table.replace('@', ROW).replace('!', WRONG_ROW));
    check_afresh(scratch, &[&["t.csv"], flags].concat())
}

#[track_caller]
fn all_correct(scratch: &Scratch, table: &str, flags: &[&str], students: &[&str]) {
    let ran = checked(scratch, table, flags);
    assert_eq!(ran.code, Some(0), "{table}\n{}{}", ran.stdout, ran.stderr);
    assert_eq!(
        scratch.column("out/gradebook.csv", "student"),
        students,
        "{table}"
    );
}

#[test]
fn a_form_in_any_language_is_read_once_the_student_is_declared() {
    let (scratch, both) = (class(), ["Pupil One", "Pupil Two"]);
    for (names, table) in [&["Nom complet"][..], &["Vorname", "Nachname"], &["姓名"], &["Who is answering?"], &["Nome completo"], &["Tu nombre"], &["ФИО"]].into_iter().zip([
        "Horodateur,Nom complet,Réponse à p1,Réponse à p2,Réponse à p3,Réponse à p4\n14/03/2025 10:12:05,Pupil One,@\n14/03/2025 10:13:05,Pupil Two,@",
        "Zeitstempel,Vorname,Nachname,p1,p2,p3,p4\n14.03.2025 10:12:05,Pupil,One,@\n14.03.2025 10:13:05,Pupil,Two,@",
        "时间戳记,姓名,第p1题,第p2题,第p3题,第p4题\n2025/03/14 10:12:05,Pupil One,@\n2025/03/14 10:13:05,Pupil Two,@",
        "Id,Name,Who is answering?,p1,p2,p3,p4\n1,Pupil One,Pupil One,@\n2,,Pupil Two,@",
        "Nome completo,Turma,p1,p2,p3,p4\nPupil One,T1,@\nPupil Two,T1,@",
        "Id.,Hora de inicio,Correo,Nombre,Tu nombre,p1,p2,p3,p4,Comentarios\n1,3/14/25 10:00:11,anónimo,,Pupil One,@\n2,3/14/25 10:01:11,anónimo,,Pupil Two,@,gracias",
        "Отметка времени,ФИО,Задача p1,Задача p2,Задача p3,Задача p4\n14.03.2025 10:12:05,Pupil One,@\n14.03.2025 10:13:05,Pupil Two,@",
    ]) {
        let flags: Vec<String> = names.iter().map(|it| format!("student={it}")).collect();
        let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
        assert_has(&checked(&scratch, table, &[]).exits(2).stderr, &flags);
        let flags: Vec<&str> = flags.iter().flat_map(|pair| ["--column", pair]).collect();
        all_correct(&scratch, table, &flags, &both);
    }
    let long = format!(
        "Alumno,Problema,Respuesta\n{}{}",
        rows("Pupil One,p#,@"),
        rows("Pupil Two,p#,@")
    );
    assert_has(
        &checked(&scratch, &long, &[]).exits(2).stderr,
        &["answer=Respuesta"],
    );
    let flags = ["--column", "answer=Respuesta", "--column", "student=Alumno"];
    assert_has(
        &checked(&scratch, &long, &flags[..2]).exits(2).stderr,
        &[flags[3]],
    );
    all_correct(&scratch, &long, &flags, &both);
}

#[test]
fn the_points_beside_a_question_are_not_its_answers_even_where_both_are_numbers() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        "id,start,costs\n1,123456_78,5 5 5 5 5 5 5 5\n2,1234567_8,5 5 5 5 5 5 5 5\n",
    );
    for titles in [
        "77: Puzzle 1,1,78: Puzzle 2,1",
        "Solve 1,Solve 1 [Score],Solve 2,Solve 2 [Score]",
        "1,1 [Score],2,2 [Score]",
    ] {
        all_correct(
            &scratch,
            &format!("name,{titles}\nstudent-1,10,0,5,0\n"),
            &[],
            &["student-1"],
        );
    }
    scratch.write(
        "t.csv",
        "name,77: Aufgabe 1,1.0,78: Aufgabe 2,2.0\nstudent-1,10,0,5,0\n",
    );
    check_as_advised(&scratch, "t.csv").exits(0);
}

#[test]
fn the_newest_row_counts_wherever_it_stands() {
    let scratch = class();
    for (title, newer, older) in [
        ("Datum", "02.04.2025 09:00", "30.03.2025 17:00"),
        ("When", "3/14/2025 1:05 PM", "3/14/2025 11:59 AM"),
        ("Quand", "14 mars 2025 10:00", "9 mars 2025 11:00"),
        ("submitted", "2025-03-14T10:00:00Z", "2025-03-13T12:00:00Z"),
        ("Timestamp", "45730.67", "45730.54"),
        ("Timestamp", "1741968330", "1741958330"),
        ("Sent,Due", "2025-03-14,2025-03-15", "2025-03-13,2025-03-15"),
        ("date,attempt", "2025-03-14,2", "2025-03-14,1"),
    ] {
        let table = format!("name,{title},p1,p2,p3,p4\nstudent-1,{newer},@\nstudent-1,{older},!\n");
        all_correct(&scratch, &table, &[], &["student-1"]);
    }
}

#[test]
fn rows_whose_order_is_in_doubt_are_for_review() {
    let scratch = class();
    for (title, newer, older) in [
        ("When", "1/2/2025", "2/1/2025"),
        (
            "Cuándo",
            "14 de enero de 2025 10:00",
            "9 de enero de 2025 11:00",
        ),
        (
            "时间戳记",
            "2025/03/14 下午1:14:05",
            "2025/03/14 上午10:12:05",
        ),
        (
            "Aikaleima",
            "14.3.2025 klo 16.05.30",
            "14.3.2025 klo 13.05.30",
        ),
        ("Versuch", "2", "1"),
        ("attempt", "３", "１"),
        ("attempt", "n/a", "1"),
    ] {
        let table = format!("name,{title},p1,p2,p3,p4\nstudent-1,{newer},@\nstudent-1,{older},!\n");
        checked(&scratch, &table, &[]).exits(1);
        assert_eq!(
            cells(&scratch, "student-1", "verdict"),
            ["review"; 4],
            "{title}"
        );
    }
}

#[test]
fn a_doubt_stops_the_work_with_flags_that_settle_it() {
    let scratch = class();
    let twice = rows("p#,@,@");
    for (table, flags, students) in [
        (
            format!("Quiz 1\n,one,two\n{twice}"),
            &["student=*"][..],
            &["one", "two"][..],
        ),
        (
            format!("Nr,Entwurf,Abgabe\n{}", rows("p#,$1,@")),
            &["answer=Abgabe"],
            &["t"],
        ),
        (
            "Wer,p1,p2,p3,p4,Tutor\nPupil One,@,Tutor A\nPupil Two,@,Tutor B".to_owned(),
            &["student=Wer"],
            &["Pupil One", "Pupil Two"],
        ),
        (
            "Name,One,Two,Three,Four\nstudent-1,@".to_owned(),
            &["answer=One", "answer=Two", "answer=Three", "answer=Four"],
            &["student-1"],
        ),
    ] {
        assert_has(
            &checked(&scratch, &table, &[]).exits(2).stderr,
            &[&["t.csv", "--column"], flags].concat(),
        );
        let flags: Vec<&str> = flags.iter().flat_map(|pair| ["--column", pair]).collect();
        all_correct(&scratch, &table, &flags, students);
    }
    let counted = "id,moves,cost\np1,19,130\np2,15,23\np3,0,-1\np4,8,4236";
    all_correct(&scratch, counted, &[], &["t"]);
    let twins = format!("id,answer,Answer\n{twice}");
    assert_has(
        &checked(&scratch, &twins, &[]).exits(2).stderr,
        &["several columns"],
    );
    let absent = checked(
        &scratch,
        &format!("id,answer\n{}", rows("p#,@")),
        &["--column", "student=Who"],
    );
    assert_has(&absent.exits(2).stderr, &["\"Who\""]);
}

#[test]
fn a_doubt_about_one_students_file_leaves_the_others_marked() {
    let scratch = class();
    scratch.write(
        "in/a.csv",
        format!("Nr,Entwurf,Abgabe\n{}", rows("p#,$1,@")),
    );
    let parts = rows("p#,@").replace(" = $", ",");
    scratch.write("in/b.csv", format!("Nr,Path,Cost\n{parts}"));
    check(&scratch, &["in"]).exits(1);
    assert_eq!(verdicts(&scratch, "a"), "review review review review");
    assert_has(
        &cells(&scratch, "a", "detail")[0],
        &["--column", "answer=Abgabe"],
    );
    assert_eq!(verdicts(&scratch, "b"), ALL_CORRECT);
}

#[test]
fn a_column_of_numbers_is_not_taken_for_the_ids() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "start\n123456_78\n1234567_8\n12345_786\n");
    let table = "length,answer\n2,78 = $2\n1,8 = $1\n1,6 = $1\n";
    assert_has(
        &checked(&scratch, table, &[]).exits(2).stderr,
        &["skip=length"],
    );
    all_correct(&scratch, table, &["--column", "skip=length"], &["t"]);
    let table = "rank,answer\n2,8 = $1\n1,78 = $2\n3,6 = $1\n";
    assert_has(&checked(&scratch, table, &[]).exits(2).stderr, &["id=rank"]);
    all_correct(&scratch, table, &["--column", "id=rank"], &["t"]);
}

#[test]
fn json_lines_are_a_table() {
    let scratch = class();
    scratch.write(
        "model.jsonl",
        rows(r#"{"key": "p#", "reply": "Let me see.\n\n**Answer:** @"}"#).replace("p#", "p"),
    );
    check(
        &scratch,
        &[
            "model.jsonl",
            "--column",
            "id=key",
            "--column",
            "answer=reply",
        ],
    )
    .exits(0);
}
