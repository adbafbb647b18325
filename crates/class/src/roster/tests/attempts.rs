use super::*;

#[test]
fn blackboards_last_attempt_counts() {
    let receipt = "HW_1_a_lee_attempt_2026-10-02-09-00-00.txt = Name: Ada Lee (a_lee)\n\nFiles:\n\
        \tOriginal filename: my bot.py\n\tFilename: HW_1_a_lee_attempt_2026-10-02-09-00-00_my20bot.py\n";
    let course = Course::of(&[
        "HW_1_a_lee_attempt_2026-10-01-12-30-05_old.py",
        "HW_1_a_lee_attempt_2026-10-02-09-00-00_my20bot.py",
        receipt,
        "HW_1_b_lee_attempt_2026-10-01-12-30-05_v_1_2_agent.py.txt",
    ]);
    let students = course.students();
    let found = students.iter().map(|own| format!("{}: {}: {}", own.name, own.id, places(own)));
    assert_eq!(
        Vec::from_iter(found),
        ["Ada Lee: a_lee: my bot.py", "b_lee: b_lee: v_1_2_agent.py.txt"]
    );
    assert_doubt(&students[0], "only an earlier one has old.py");
    Course::of(&["una_bot_final_2026-10-01-12-30-05_a.py"]).refuses("--site plain");
}

#[test]
fn brightspaces_last_attempt_counts() {
    let course = Course::of(&[
        "40111-7788 - Ada Example - Oct 1, 2026 1230 PM/a.py = old",
        "40111-7788 - Ada Example - Oct 1, 2026 105 PM/a.py = new",
        "40111-7788 - Ada Example - Sep 30, 2026 1159 PM/a.py = older",
        "40112-7788 - Ada Example - Oct 1, 2026 930 AM - my - bot 2026.py",
        "40113-7788 - Team 2026 - Bo - 1 okt 2026 0930/a.py",
        "index.html",
    ]);
    let roster = course.read().unwrap();
    let [ada, namesake, team] = &roster.students[..] else { panic!("{:?}", roster.students) };
    assert_eq!([text_of(ada, "a.py"), places(namesake)], ["new", "my - bot 2026.py"]);
    assert_eq!(team.name, "Team 2026 - Bo");
    assert!(roster.notes[0].contains("Brightspace") && roster.notes[1].contains("late"));
    Course::of(&["1-7 - Bo - 1 okt 2026 0930/a.py", "1-7 - Bo - 2 okt 2026 0930/a.py"])
        .refuses("cannot be read");
}

const METADATA: &str = "export/submission_metadata.yml = ---
submission_100001:
  :submitters: &1
  - :name: Ada Example
    :sid: 007
    :email: ada@example.org
  :created_at: &2 2026-10-02 12:30:05.123456000 Z
  :score: .nan
  :results:
    output: !binary |-
      /w==
  :history:
  - :submitters: *1
    :created_at: *2
...
submission_100002:
  :submitters:
  - :name: Ada Example
    :sid: '007'
    :email: ada@example.org
  :created_at: 2026-10-01 12:30:05.000000000 -07:00
submission_100003:
  :submitters:
  - :name: Bo Example
    :sid:
    :email: bo@example.org
  - :name: Cy Example
    :sid: 9
  :created_at: 2026-10-01 12:30:05 Z
";

#[test]
fn gradescopes_students_come_from_its_list() {
    let folders = [1, 2, 3, 4].map(|own| format!("export/submission_10000{own}/a.py = {own}"));
    let mut files = Vec::from_iter(folders.iter().map(String::as_str));
    Course::of(&files).with_site(Site::Gradescope).refuses("lacks submission_metadata.yml");
    files.push(METADATA);
    let book =
        "Student,ID,SIS User ID,SIS Login ID,Bots (7)\nA,9,007,,\nB,2,,bo@example.org,\nC,3,9,,";
    let course = Course::of(&files).with_gradebook(book);
    assert_eq!(course.names(), ["Ada Example", "Bo Example, Cy Example", "submission_100004"]);
    let students = course.students();
    assert_eq!([&students[0].id, &text_of(&students[0], "a.py")], ["007", "1"]);
    assert_eq!(member_ids(&students[1]), ["bo@example.org", "9"]);
    assert_doubt(&students[2], "names no student");
    assert_eq!(course.column("Bots (7)"), "10.00|20.00|20.00");
}
