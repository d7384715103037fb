use super::*;

const EXPORT: &str = "\
OrgDefinedId,Username,Last Name,First Name,Email,Essay Points Grade <Numeric MaxPoints:5>,Week 1 Points Grade <Numeric MaxPoints:2 Weight:10>,End-of-Line Indicator
#001,#s1,العلي,ليلى,s1@example.edu,4,,#
#002,#s2,Smith-Two,STUDENT,s2@example.edu,3,,#
#003,#s3,Twin,Student,s3@example.edu,2,,#
#004,#s4,Twin,Student,s4@example.edu,1,,#
";

#[test]
fn the_latest_attempt_is_marked_and_namesakes_are_listed_and_left_out() {
    for_check_and_grade(|course| {
        course.write("export.csv", EXPORT);
        course.write_zip(
            "download.zip",
            &[
                ("index.html", "<table></table>"),
                ("71-900 - ليلى العلي - Mar 9, 2025 1159 PM/FILE", WRONG),
                ("71-900 - ليلى العلي - Apr 1, 2025 1205 AM/FILE", RIGHT),
                ("72-900 - Student Smith-Two - 9 mars 2025 905 - FILE", RIGHT),
                (
                    "72-900 - Student Smith-Two - 9 mars 2025 1300 - FILE",
                    WRONG,
                ),
                ("73-900 - Student Twin - Mar 9, 2025 100 PM/FILE", RIGHT),
            ],
        );
        let refusal = course
            .try_to_mark("download.zip", &["--gradebook", "export.csv"])
            .exits(2);
        assert_has(
            &refusal.stderr,
            &["--gradebook-column with one of \"Essay Points"],
        );
        let said = course.mark(
            "download.zip",
            &["--gradebook", "export.csv", "--gradebook-column", "week 1"],
        );
        assert_has(
            &said,
            &[
                "a Brightspace download of 3",
                "(s3@example.edu) or",
                "(s4@example.edu)",
            ],
        );
        assert!(!said.contains("index.html"), "{said}");
        course.has_verdicts(&[
            "Student Smith-Two: false-unsolvable",
            "Student Twin: correct",
            "ليلى العلي: correct",
        ]);
        assert_eq!(
            course.read("out/upload.csv"),
            "OrgDefinedId,Username,Last Name,First Name,Email,Week 1 Points Grade <Numeric MaxPoints:2 Weight:10>,End-of-Line Indicator\n\
             #001,#s1,العلي,ليلى,s1@example.edu,2,#\n#002,#s2,Smith-Two,STUDENT,s2@example.edu,0,#\n"
        );
    });
}

#[test]
fn attempts_whose_dates_cannot_be_read_wait_for_the_instructor() {
    for_check_and_grade(|course| {
        let header =
            "Code,Nom d'utilisateur,Nom,Prénom,Quiz Note <Numérique PointsMax:2>,Fin de ligne\n";
        course.write(
            "export.csv",
            format!("{header}#1,#s1,One,Student,,#\n#2,#s2,Two,Student,,#\n"),
        );
        course.write_folder(
            "download",
            &[
                ("71-900 - Student One - 9 Şubat 2025 1200/FILE", RIGHT),
                ("71-900 - Student One - 2 Nisan 2025 1200/FILE", WRONG),
                ("72-900 - Student Two - 2 Nisan 2025 1200/FILE", RIGHT),
            ],
        );
        course.mark("download", &["--gradebook", "export.csv"]);
        course.has_verdicts(&["Student One: review", "Student Two: correct"]);
        assert_eq!(
            course.read("out/upload.csv"),
            format!("{header}#2,#s2,Two,Student,2,#\n")
        );
    });
}

#[test]
fn attempts_under_one_id_are_one_submission_whatever_their_names() {
    for_check_and_grade(|course| {
        let files = [
            ("7-900 - Red - Student One - Mar 9, 2025 100 PM/FILE", WRONG),
            ("7-900 - Red - Student Two - Mar 9, 2025 200 PM/FILE", RIGHT),
        ];
        course.write_zip("download.zip", &files);
        course.mark("download.zip", &[]);
        course.has_verdicts(&["Red - Student One: correct"]);
    });
}
