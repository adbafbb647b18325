use super::*;

#[test]
fn names_that_only_look_like_a_sites_are_a_doubt() {
    let dated = ["una_2027_01_a.py", "vic_2027_02_a.py"];
    Course::of(&dated).refuses("una and vic would be one student");
    assert_eq!(
        Course::of(&dated).with_site(Site::Plain).names(),
        ["una_2027_01_a", "vic_2027_02_a"]
    );
    assert_eq!(Course::of(&[dated[0], dated[1], "wu.py"]).names().len(), 3);
    Course::of(&["una_2027_10_a.py", "vic.py"]).refuses("vic.py is not");
    Course::of(&["ada_501_9_a.py", "Bo_7_assignsubmission_file/a.py"]).refuses("--site moodle");
    Course::of(&["ada.py"]).with_site(Site::Moodle).refuses("nothing in it");
}

#[test]
fn work_that_the_teacher_added_to_a_download_is_marked_too() {
    let course = Course::of(&["Bo_7_assignsubmission_file/a.py", "7/a.py", "_board.py"]);
    let roster = course.read().unwrap();
    assert_eq!([&roster.students[0].id, &roster.students[1].id], ["7", "7_"]);
    assert_doubt(&roster.students[0], "not named as Moodle");
    assert_eq!(roster.shared.len(), 1);
}

#[test]
fn plain_names_are_the_students() {
    let course = Course::of(&[
        "all/ada.py.txt",
        "all/ada.json",
        "all/bo/a.py",
        "all/_board.py",
        "all/notes.txt",
    ]);
    let roster = course.read().unwrap();
    assert_eq!(course.names(), ["ada", "bo"]);
    assert_eq!(places(&roster.students[0]), "ada.json ada.py.txt");
    assert_eq!(roster.notes, ["These are no student's, and hold no bot: notes.txt."]);
    assert_eq!(Course::of(&["hw-1-ada/.github/a", "hw-1-bo/.github/a"]).names(), ["ada", "bo"]);
    let beside =
        Course::of(&["submissions/ada_501_1_a.py", "submissions/bo_502_2_a.py", "notes.txt"]);
    assert_eq!(beside.names(), ["ada", "bo"]);
}

#[test]
fn a_name_finds_a_row_only_if_it_is_one_students() {
    let book = "Student,ID,SIS Login ID,Section,Bots (7)
        \nAda Example,1,ada1,A,\nAda Example,2,ada2,A,\n\"Müller, Bo\",3,bo,A,\nCy,4,cy@example.org,B,\nDi,5,di,A,";
    let files = ["Ada Example/a.py", "ada2.py", "B.py", "Bo Mu\u{308}ller.zip", "5.py", "di.py"];
    let course = Course::of(&files).with_gradebook(book);
    assert_eq!(course.column("Bots (7)"), "|30.00|50.00||");
    assert_doubt(&course.students()[1], "several students");
    assert_doubt(&course.students()[0], "Another submission");
}

#[test]
fn ids_are_safe_to_show_and_stay_apart() {
    let students = Course::of(&["a\u{7}/a.py", "a\u{8}/a.py"]).students();
    assert_eq!([&students[0].id, &students[1].id], ["a\u{fffd}", "a\u{fffd}_"]);
}
