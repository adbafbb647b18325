use super::*;

const BOOK: &str = "Student,ID,SIS Login ID,Section,Bots (77)
,,,,Manual Posting
    Points Possible,,,,100.00
\"Example, Ada\",501,ada,A,
\"Example, Bo\",502,bo,A,
\"Example, Cy\",503,cy,A,
";
const GROUPS: &str =
    "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
\"Example, Ada\",501,,ada,A,Team_1,9,
\"Example, Bo\",502,,bo,A,,,
\"Example, Cy\",503,,cy,A,Team_1,9,
";
const TWO: [&str; 2] = ["exampleada_501_90_a.py", "examplebo_LATE_502_91_a.py"];
const UUID: &str = "0b9f3c1e-7a52-4c1d-9e08-5d6f7a8b9c0d";

#[test]
fn files_get_back_the_names_that_the_student_gave() {
    for (files, expected) in [
        (format!("agent-{UUID}.py;helper-7.py;a-2.py.txt"), "a.py.txt agent.py helper.py"),
        ("submission.tar-2.gz;other-2.tar.gz".into(), "other.tar.gz submission.tar.gz"),
        ("weights-1.json;weights-2.json".into(), "weights-1.json weights-2.json"),
        ("a-1.py = open('w-1.json');w-1.json".into(), "a.py w-1.json"),
        ("a-1.py = open('w.json');w-1.json".into(), "a.py w.json"),
        ("a.py = 'w.json', 'w-1.json';w.json;w-1.json".into(), "a.py w-1.json w.json"),
        ("w-1.json;w-2026.json;a.py".into(), "a.py w-1.json w-2026.json w.json"),
        ("Makefile-1 = cc connect-4.c;connect-4.c".into(), "Makefile Makefile-1 connect-4.c"),
    ] {
        let mut files = Vec::from_iter(
            files.split(';').zip(1..).map(|(own, upload)| format!("ada_501_{upload}_{own}")),
        );
        files.push("bo_502_99_a.py".into());
        let course = Course::of(&Vec::from_iter(files.iter().map(String::as_str)));
        assert_eq!(places(&course.students()[0]), expected);
    }
}

#[test]
fn of_two_uploads_of_a_source_the_newer_counts() {
    let course = Course::of(&["ada_501_9_a.py = old", "ada_501_10_a-1.py = new"]);
    let ada = &course.students()[0];
    assert_eq!([places(ada), text_of(ada, "a.py")], ["a.py", "new"]);
    assert_doubt(ada, "the newer counts");
}

#[test]
fn anonymous_names_keep_students_apart() {
    let course =
        Course::of(&["anon_aB3x9_45_1_a.py", "LATE_anon_12345_46_a.py", "anon_aB3x9_47_b.py"]);
    let students = course.students();
    let found = students.iter().map(|own| format!("{} {} {}", own.id, own.is_late, places(own)));
    assert_eq!(Vec::from_iter(found), ["anon_12345 true a.py", "anon_aB3x9 false 1_a.py b.py"]);
    course.with_gradebook(&BOOK.replace("501", "12345")).refuses("anonymous");
}

#[test]
fn a_groups_members_share_its_mark() {
    let files = ["team_1_503_90_a.py", TWO[1]];
    let course = Course::of(&files).with_gradebook(BOOK);
    assert_eq!(course.column("Bots (77)"), "Manual Posting|100.00||10.00|20.00");
    assert_doubt(&course.students()[1], "--groups");
    let lying_there = format!("roster.csv = {GROUPS}");
    let found = Course::of(&[files[0], files[1], &lying_there]).with_gradebook(BOOK);
    for course in [course.with_groups(GROUPS), found] {
        assert_eq!(course.column("Bots (77)"), "Manual Posting|100.00|20.00|10.00|20.00");
        let team = &course.students()[1];
        assert_eq!(
            (&*team.name, member_ids(team), &*places(team)),
            ("Team_1", vec!["501", "503"], "a.py")
        );
    }
}

#[test]
fn a_roster_shares_only_what_is_a_groups() {
    let handed_in = format!("examplebo_502_92_groups.csv = {GROUPS}");
    assert!(Course::of(&[TWO[0], &handed_in]).students()[0].members.is_empty());
    let apart = Course::of(&[TWO[0], "examplecy_503_91_a.py"]).with_groups(GROUPS);
    apart.students().iter().for_each(|own| assert_doubt(own, "different work"));
    let copies = Course::of(&["exampleada_501_90_a.py = 1", "examplecy_503_90_a.py = 1"]);
    assert_eq!(copies.with_groups(GROUPS).names(), ["Team_1"]);
    assert_doubt(
        &Course::of(&["owls_501_90_a.py"]).with_groups(GROUPS).students()[0],
        "not shared",
    );
    Course::of(&TWO).with_groups(&format!("{GROUPS}Cy,503,,,,Owls,8,")).refuses("in both");
}

#[test]
fn an_excuse_and_a_grade_are_kept() {
    for (entered, words) in [("EX", "excused"), ("N/A", "already has"), ("7.00", "already has")] {
        let course =
            Course::of(&TWO).with_gradebook(&BOOK.replace("ada,A,", &format!("ada,A,{entered}")));
        assert_eq!(course.column("Bots (77)"), format!("Manual Posting|100.00|{entered}|20.00|"));
        assert_doubt(&course.students()[0], words);
    }
    let earlier = Course::of(&TWO).with_gradebook(&BOOK.replace(",A,", ",A,7"));
    assert_eq!(earlier.column("Connect Four"), "|100|10.00|20.00|");
    let worthless = Course::of(&TWO).with_gradebook(&BOOK.replace("100.00", "0.00"));
    assert_eq!(worthless.column("Bots (77)"), "Manual Posting|0.00|||");
}

#[test]
fn a_gradebook_that_a_spreadsheet_saved_is_read() {
    let saved = "sep=;\nGrades, autumn 2026, all sections\n\nStudent;ID;Bots (77)\nPoints Possible;;50,00\n\
        Example, Ada;501.0;\nExample, Bo;502,00;\n";
    let course = Course::of(&TWO).with_gradebook(saved);
    assert_eq!([course.column("ID"), course.column("Bots (77)")], ["|501|502", "50,00|5,00|10,00"]);
    Course::of(&TWO).with_gradebook(&BOOK.replace("503", "501")).refuses("two rows");
    Course::of(&TWO).with_gradebook(&BOOK.replace("503", "5.03E+11")).refuses("5.03E+11");
}

#[test]
fn another_students_number_gets_no_mark() {
    let course = Course::of(&["exampleada_503_90_a.py", TWO[1]]).with_gradebook(BOOK);
    assert_eq!(course.column("Bots (77)"), "Manual Posting|100.00||20.00|");
}
