//! What the name of a downloaded file says of its student.

use std::sync::LazyLock;

use regex::Regex;

static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^(.*?)_?([0-9]+)_assignsubmission_[a-z]+_?(.*)$").expect("it is valid")
});
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^(.*?)(_(?i:late))?_([0-9]+)_(?:([0-9]+)_(.+)|((?:link|text)\.html))$")
        .expect("it is valid")
});
/// Canvas counts a file's copies before its last extension, even in `submission.tar-1.gz`.
static COPY_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-[0-9]{1,2}((?i:\.tar)?\.\w+)$").expect("it is valid"));

/// A file or a folder that Moodle or Canvas has named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub student: String,
    pub id: String,
    /// The name that the student gave it. A folder of Moodle's has none.
    pub own_name: String,
    pub is_late: bool,
    /// It grows with each file that is handed in.
    pub upload: u64,
}

impl Origin {
    pub fn of(name: &str, is_folder: bool) -> Option<Self> {
        let origin =
            Self::on_moodle(name).or_else(|| Self::on_canvas(name).filter(|_| !is_folder))?;
        (![".", ".."].contains(&origin.own_name.as_str())).then_some(origin)
    }

    fn on_moodle(name: &str) -> Option<Self> {
        let [student, id, own_name] = MOODLE.captures(name)?.extract().1.map(String::from);
        Some(Self { student, id, own_name, ..Self::default() })
    }

    fn on_canvas(name: &str) -> Option<Self> {
        let parts = CANVAS.captures(name)?;
        let own_name = parts.get(5).or(parts.get(6))?.as_str();
        Some(Self {
            student: parts[1].to_owned(),
            id: parts[3].to_owned(),
            own_name: COPY_NUMBER.replace(own_name, "$1").into_owned(),
            is_late: parts.get(2).is_some(),
            upload: parts.get(4).and_then(|number| number.as_str().parse().ok()).unwrap_or(0),
        })
    }
}

#[test]
fn the_sites_names_are_taken_apart() {
    for (name, student, id, own_name, is_late) in [
        ("Ada Example_1234567_assignsubmission_file_", "Ada Example", "1234567", "", false),
        ("Ada Example_1234567_assignsubmission_file", "Ada Example", "1234567", "", false),
        ("R2 D2_7_assignsubmission_onlinetext_", "R2 D2", "7", "", false),
        ("李 明_55_assignsubmission_file_my_1_2_bot-1.py", "李 明", "55", "my_1_2_bot-1.py", false),
        ("exampleada_123456_7654321_agent.py", "exampleada", "123456", "agent.py", false),
        ("exampleada_LATE_123456_7654321_v_1_2_a-1.py", "exampleada", "123456", "v_1_2_a.py", true),
        ("o_neil_late_12_76_submission.tar-2.gz", "o_neil", "12", "submission.tar.gz", true),
        ("ada_12_76_submission-2.tar.gz", "ada", "12", "submission.tar.gz", false),
        ("_12_76_agent.py", "", "12", "agent.py", false),
        ("ada_12_link.html", "ada", "12", "link.html", false),
    ] {
        let found = Origin::of(name, false).unwrap();
        let found = (&*found.student, &*found.id, &*found.own_name, found.is_late);
        assert_eq!(found, (student, id, own_name, is_late), "{name}");
    }
    assert_eq!(Origin::of("ada_12_agent.py", false), None);
    assert_eq!(Origin::of("ada_2026_12_final", true), None);
    assert_eq!(Origin::of("ada_1_2_..", false), None);
}
