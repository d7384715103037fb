use super::{Identity, Match, NameKey, Roster, group};

fn with_email(name: &str, email: &str) -> Identity {
    Identity {
        email: Some(email.into()),
        ..Identity::named(name)
    }
}

fn with_id(name: &str, id: &str) -> Identity {
    Identity {
        site_id: Some(id.into()),
        ..Identity::named(name)
    }
}

fn find(names: &[&str], name: &str) -> Match {
    Roster::new(names.iter().copied().map(Identity::named)).find(&Identity::named(name))
}

#[test]
fn the_way_in_which_a_name_is_written_does_not_split_a_person() {
    for (listed, written) in [
        ("Ann Marie Lee", " ann\u{a0}marie  LEE\u{200b}"),
        ("Ann Marie Lee", "Lee, Ann Marie"),
        ("José Núñez", "NU\u{301}N\u{303}EZ,JOSE\u{301}"),
        ("Jörg Weiß", "JÖRG WEISS"),
        ("Işıl İnan", "IŞIL inan"),
        ("Νίκος Παππάς", "ΠΑΠΠΆΣ ΝΊΚΟΣ"),
        ("Иван Петров", "ПЕТРОВ, иван"),
        ("山田 太郎", "太郎\u{3000}山田"),
    ] {
        assert_eq!(NameKey::new(listed), NameKey::new(written), "{written}");
        assert_eq!(
            find(&["other", listed], written),
            Match::One(1),
            "{written}"
        );
    }
    for (listed, written) in [
        ("山田 太郎", "山田太郎"),
        ("O'Neil, Zoë", "oneilzoe"),
        ("Zoe O'Neil", "zoë_o’neil"),
    ] {
        assert_eq!(
            find(&["other", listed], written),
            Match::One(1),
            "{written}"
        );
    }
}

#[test]
fn names_that_only_look_alike_are_other_people() {
    for (listed, written) in [
        ("amy", "mya"),
        ("team 1 12", "team 11 2"),
        ("1-2", "2-1"),
        ("Lê Hùng", "Lê Hưng"),
        ("カトウ", "ガトウ"),
        ("Ann Lee", "Ann"),
        ("!", "?"),
        ("", ""),
    ] {
        assert_eq!(find(&[listed], written), Match::None, "{written}");
    }
}

#[test]
fn identifiers_come_before_names_and_namesakes_are_doubtful() {
    let roster = Roster::new([
        Identity {
            login: Some("al1".into()),
            ..with_id("Lee, Ann", "1")
        },
        Identity {
            student_number: Some("007".into()),
            email: Some("al2@example.edu".into()),
            ..with_id("LEE, ANN", "2")
        },
        with_email("Bo Ek", "bo@example.edu"),
    ]);
    for (person, expected) in [
        (with_id("Bo Ek", "2"), Match::One(1)),
        (with_id("leeann", "9"), Match::None),
        (with_email("Ann Lee", "AL1@example.edu"), Match::One(0)),
        (Identity::named("al2"), Match::One(1)),
        (Identity::named("007"), Match::One(1)),
        (Identity::named("Ann Lee"), Match::Doubtful(vec![0, 1])),
        (with_id("Bo Ek", "77"), Match::One(2)),
        (
            with_email("Bo Ek", "x@example.org"),
            Match::Doubtful(vec![2]),
        ),
        (
            with_email("Bo Li", "bo@example.org"),
            Match::Doubtful(vec![2]),
        ),
        (with_email("Bo Ek", "bo@example.org"), Match::One(2)),
        (Identity::named("leeann_2_901_answers"), Match::One(1)),
        (Identity::named("al1 - Ann Lee"), Match::One(0)),
        (Identity::named("Ann_Lee_007"), Match::One(1)),
        (Identity::named("Bo Ek 2"), Match::None),
        (Identity::named("week_1"), Match::None),
    ] {
        assert_eq!(roster.find(&person), expected, "{person}");
    }
}

#[test]
fn records_are_grouped_alike_in_any_order() {
    let mut records = vec![
        Identity::named("Ann Lee"),
        with_email("Ann Lee", "a@example.edu"),
        with_email("Ann Lee", "b@example.edu"),
        with_email("A. Lee", "A@example.edu"),
        Identity::named("lee, ann"),
        Identity::named("Bo Ek"),
        Identity::named("BoEk"),
    ];
    let (people, places) = group(&records);
    assert_eq!(places, [0, 1, 2, 1, 0, 3, 3]);
    assert_eq!(people[2].name, "Ann Lee (b@example.edu)");
    for _ in 0..records.len() {
        records.rotate_left(1);
        assert_eq!(group(&records).0.len(), 4);
    }
}
