use std::io::Read;

use super::*;

const HEADER: &str = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n";

/// Each row is an id, a name and a group.
fn worksheet(rows: &[(u32, &str, &str)]) -> String {
    let row = |(id, name, group): &(u32, &str, &str)| {
        format!("Participant {id},\"{name}\",s{id}@example.edu,Submitted,{group},,2.00,Yes,-,-,\n")
    };
    HEADER.to_owned() + &rows.iter().map(row).collect::<String>()
}

fn feedback(course: &Course) -> Vec<(String, String)> {
    let file = std::fs::File::open(course.path("out/feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let count = zip.len();
    let member = |index| {
        let (mut member, mut text) = (zip.by_index(index).unwrap(), String::new());
        member.read_to_string(&mut text).unwrap();
        (member.name().unwrap().into_owned(), text)
    };
    (0..count).map(member).collect()
}

#[test]
fn a_worksheet_in_another_language_is_filled_in_and_feedback_is_zipped() {
    for_check_and_grade(|course| {
        let header = "\u{feff}ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar\r\n";
        let rows = |first: &str, second: &str, comment: &str| {
            format!(
                "Teilnehmer/in7;山田 太郎;70;Abgegeben;{first};2,50;Ja;-;-;{comment}\r\n\
                 Teilnehmer/in8;Zoë/O_Neil, Jr;80;Abgegeben;{second};2,50;Ja;-;-;Gut gemacht\r\n"
            )
        };
        let absent = "Teilnehmer/in9;Student 9;90;Keine Abgabe;1,00;2,50;Ja;-;-;\r\n";
        course.write("export.csv", [header, &rows("", "", ""), absent].concat());
        course.write_zip(
            "download.zip",
            &[
                ("山田 太郎_7_assignsubmission_file/FILE", RIGHT),
                ("ZoëO Neil, Jr_8_assignsubmission_file_FILE", WRONG),
            ],
        );
        let said = course.mark(
            "download.zip",
            &["--gradebook", "export.csv", "--scale-to", "2.5"],
        );
        assert_has(&said, &["a Moodle download of 2"]);
        let filled = rows("2,5", "0", "Marked by puzzlebatch: 2,5 of 2,5.");
        assert_eq!(course.read("out/upload.csv"), [header, &filled].concat());
        let feedback = feedback(course);
        assert_eq!(feedback.len(), 2);
        let (name, text) = feedback
            .iter()
            .find(|(name, _)| name.starts_with("Zoë"))
            .unwrap();
        assert!(
            name.split('_')
                .skip(1)
                .eq(["8", "assignsubmission", "file", "/feedback.txt"]),
            "{name}"
        );
        assert_eq!(*text, course.read("out/feedback/ZoëO Neil, Jr.txt"));
    });
}

#[test]
fn each_member_of_a_group_gets_its_mark() {
    let rows = [
        (1, "Student One", "Team-A"),
        (2, "Anne-Marie Two", "Team-A"),
        (3, "Student Three", "Default group"),
        (4, "Student Four", "Default group"),
    ];
    for_check_and_grade(|course| {
        course.write("export.csv", worksheet(&rows));
        course.write_zip(
            "old.zip",
            &[
                ("Team-A-Student One_1_assignsubmission_file_/FILE", RIGHT),
                ("Team-A-Anne-Marie Two_2_assignsubmission_file_/FILE", RIGHT),
                (
                    "Default group-Student Three_3_assignsubmission_file_/FILE",
                    WRONG,
                ),
            ],
        );
        course.mark("old.zip", &["--gradebook", "export.csv"]);
        course.has_verdicts(&[
            "Anne-Marie Two: correct",
            "Student Four: missing",
            "Student One: correct",
            "Student Three: false-unsolvable",
        ]);
        assert_eq!(course.column("out/upload.csv", "Grade"), ["2", "2", "0"]);

        // The group's id is also a participant's.
        course.write_zip(
            "new.zip",
            &[
                ("Team-A_3_assignsubmission_file/FILE", RIGHT),
                ("Default group_assignsubmission_file/FILE", RIGHT),
            ],
        );
        let said = course.mark("new.zip", &["--fresh", "--gradebook", "export.csv"]);
        course.has_verdicts(&["Default group: correct", "Team-A: correct"]);
        assert_eq!(
            course.column("out/upload.csv", "Identifier"),
            ["Participant 1", "Participant 2"]
        );
        assert_has(
            &said,
            &["\"Default group\" fits more than one", "\"Student Four\""],
        );
    });
}

#[test]
fn online_text_is_read_and_extra_credit_stops_at_the_maximum() {
    let course = Course::new("check");
    course.write(
        "quiz.csv",
        "id,start,points,extra_credit\none,1234567_8,2,\ntwo,123456_78,1,true\n",
    );
    course.write("export.csv", worksheet(&[(7, "Student One", "")]));
    let page = "<!DOCTYPE html><html><body><p>one: 8</p><p>two: 78<br></p></body></html>";
    course.write_folder(
        "download",
        &[(
            "Student One_7_assignsubmission_onlinetext_/onlinetext.html",
            page,
        )],
    );
    let said = course.mark("download", &["--gradebook", "export.csv"]);
    assert_eq!(course.column("out/gradebook.csv", "points"), ["3"]);
    assert_eq!(course.column("out/upload.csv", "Grade"), ["2"]);
    assert_has(&said, &["the most that Moodle takes"]);
}

#[test]
fn in_any_language_a_marker_is_no_group_and_a_comment_stays_as_it_is() {
    let course = Course::new("check");
    let header = "Identifiant,Nom complet,Statut,Groupe,Évaluateur,Note,Note maximale,Dernière modification (note),Commentaires";
    let rows = "Participant5,Student One,Remis,Rouge,Bleu,,2,-,- bien\n\
        Participant6,Student Two,Remis,Bleu,Student One,,2,-,\n";
    course.write("export.csv", format!("{header}\n{rows}"));
    for (folder, participant) in [("Rouge_6", "5"), ("Bleu_5", "6"), ("Student One_5", "5")] {
        let name = format!("{folder}_assignsubmission_file/FILE");
        course.write_zip("download.zip", &[(&name, RIGHT)]);
        course.mark("download.zip", &["--fresh", "--gradebook", "export.csv"]);
        let uploaded = course.column("out/upload.csv", "Identifiant");
        assert_eq!(uploaded, [format!("Participant{participant}")], "{folder}");
    }
    assert_eq!(course.column("out/upload.csv", "Commentaires"), ["- bien"]);
}
