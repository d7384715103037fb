use super::*;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

fn receipt(name: &str, typed: &str) -> String {
    format!(
        "Name: {name}\nAssignment: Quiz_1_2\nDate Submitted: Sunday, March 9, 2025\nCurrent Grade: Needs Grading\n\n\
         Submission Field:\n{typed}\n\nComments:\nThere are no student comments for this assignment.\n\nFiles:\n"
    )
}

#[test]
fn the_latest_attempt_is_marked_and_uploaded_in_the_exports_encoding() {
    for_check_and_grade(|course| {
        let export = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Total [Total Pts: up to 2 Score] |1\"\t\"Week 1 [Total Pts: 2 Score] |664617\"\r\n\
            \"Παππάς\"\t\"Νίκος\"\t\"s_1\"\t\"001\"\t\"\"\t\"Needs Grading\"\r\n\
            \"Two, Jr\"\t\"Student\"\t\"s_2\"\t\"002\"\t\"\"\t\"\"\r\n\
            \"Three\"\t\"Student\"\t\"s_3\"\t\"003\"\t\"\"\t\"\"\r\n";
        course.write("export.xls", utf16(export));
        let nothing = "There is no student submission text data for this assignment.";
        course.write_zip(
            "download.zip",
            &[
                ("Quiz_1_2_s_1_attempt_2025-03-10-08-00-00_FILE", RIGHT),
                (
                    "Quiz_1_2_s_1_attempt_2025-03-10-08-00-00.txt",
                    &receipt("Νίκος Παππάς (s_1)", nothing),
                ),
                ("Quiz_1_2_s_1_attempt_2025-03-09-23-00-00_FILE", WRONG),
                ("Quiz_1_2_s_2_attempt_2025-03-09-09-00-00_FILE", WRONG),
                ("Quiz_1_2_s_2_attempt_2025-03-08-09-00-00_FILE", RIGHT),
            ],
        );
        let said = course.mark("download.zip", &["--gradebook", "export.xls"]);
        assert_has(&said, &["a Blackboard download of 2"]);
        course.has_verdicts(&[
            "Student Three: missing",
            "s_1: correct",
            "s_2: false-unsolvable",
        ]);
        let upload = "Last Name\tFirst Name\tUsername\tStudent ID\tWeek 1 [Total Pts: 2 Score] |664617\r\n\
            Παππάς\tΝίκος\ts_1\t001\t2\r\nTwo, Jr\tStudent\ts_2\t002\t0\r\n";
        assert_eq!(
            std::fs::read(course.path("out/upload.csv")).unwrap(),
            utf16(upload)
        );
    });
}

#[test]
fn a_receipt_gives_the_typed_answer_and_the_name_and_headings_may_be_in_any_language() {
    let course = Course::new("check");
    let typed = receipt("José Núñez (s1)", "<p>8 = $1</p>");
    course.write_folder(
        "download",
        &[("Quiz_s1_attempt_2025-03-10-08-00-00.txt", &typed)],
    );
    course.write("names.txt", "Núñez, José\n");
    course.mark("download", &["--roster", "names.txt"]);
    course.has_verdicts(&["s1: correct"]);

    let head = b"Apellidos,Nombre,Nombre de usuario,\xDAltimo acceso,Pr\xE1ctica [Puntos totales: 2 Puntuaci\xF3n] |7\nN\xFA\xF1ez,Jos\xE9,s1,,";
    course.write("export.csv", [&head[..], b"\n"].concat());
    course.mark("download", &["--gradebook", "export.csv"]);
    assert_eq!(
        std::fs::read(course.path("out/upload.csv")).unwrap(),
        [&head[..], b"2\n"].concat()
    );
}

#[test]
fn a_translated_download_is_known_by_its_receipts_and_marks_show_the_decimal_mark() {
    for_check_and_grade(|course| {
        let header = "Achternaam;Voornaam;Gebruikersnaam;Essay [Totaal punten: 10 Score] |6;Quiz [Totaal punten: 2 Score] |7";
        course.write("export.csv", format!("{header}\nOne;Student;s1;7,50;\n"));
        course.write_zip(
            "download.zip",
            &[
                ("Quiz_s1_poging_2025-03-09-08-00-00_FILE", WRONG),
                ("Quiz_s1_poging_2025-03-10-08-00-00_FILE", RIGHT),
                (
                    "Quiz_s1_poging_2025-03-10-08-00-00.txt",
                    "Naam: Student One (s1)",
                ),
            ],
        );
        course.mark(
            "download.zip",
            &["--gradebook", "export.csv", "--scale-to", "1.5"],
        );
        course.has_verdicts(&["s1: correct"]);
        assert!(
            course
                .read("out/upload.csv")
                .ends_with("One;Student;s1;1,5\n")
        );
    });
}
