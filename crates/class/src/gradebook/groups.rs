//! The roster that Canvas exports for a set of groups.

use std::collections::HashMap;

use super::sheet::MOST_TITLE_ROWS;
use super::table::{Table, whole_number};

#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// Without the students who are in no group.
    pub members: Vec<GroupMember>,
}

#[derive(Clone, Debug)]
pub struct GroupMember {
    pub name: String,
    /// Canvas's number of the student.
    pub number: String,
    pub login: Option<String>,
    pub group: String,
    /// It tells groups of one name apart.
    pub group_number: Option<String>,
}

impl Groups {
    /// Whether the text has a roster's heading.
    pub fn is_meant(text: &str) -> bool {
        table(text).is_some()
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (table, [numbers, groups]) = table(text).ok_or(
            "it is not Canvas's roster of groups, which has the columns canvas_user_id and group_name",
        )?;
        let [names, logins, group_numbers] =
            ["name", "login_id", "canvas_group_id"].map(|heading| table.column(heading));
        let (mut members, mut seen) = (Vec::new(), HashMap::new());
        for row in 1..table.rows.len() {
            let (id, group) = (table.cell(row, numbers), table.cell(row, groups));
            if group.is_empty() || table.rows[row] == table.rows[0] {
                continue;
            }
            let name = table.filled_cell(row, names).unwrap_or_else(|| id.into());
            let number = whole_number(id)
                .ok_or_else(|| format!("the canvas_user_id of {name} is {id:?}, which is no id"))?;
            match seen.insert(number, group) {
                Some(other) if other == group => continue,
                Some(other) => return Err(format!("{name} is in both {other} and {group}")),
                None => {}
            }
            let group_number = group_numbers.and_then(|own| whole_number(table.cell(row, own)));
            members.push(GroupMember {
                name,
                number: number.into(),
                login: table.filled_cell(row, logins),
                group: group.into(),
                group_number: group_number.map(String::from),
            });
        }
        match members.is_empty() {
            true => Err("nobody in it has a group".into()),
            false => Ok(Self { members }),
        }
    }

    /// All who are in this member's group.
    pub fn with(&self, member: &GroupMember) -> Vec<&GroupMember> {
        let is_fellow = |own: &&GroupMember| {
            let numbers = own.group_number.as_ref().zip(member.group_number.as_ref());
            own.group == member.group && numbers.is_none_or(|(own, other)| own == other)
        };
        self.members.iter().filter(is_fellow).collect()
    }
}

/// With the columns of the students' numbers and of the groups' names.
fn table(text: &str) -> Option<(Table, [usize; 2])> {
    Table::readings(text).find_map(|table| {
        let (row, columns) = (0..MOST_TITLE_ROWS).find_map(|row| {
            let column = |heading| table.column_in(row, heading);
            Some((row, [column("canvas_user_id")?, column("group_name")?]))
        })?;
        Some((table.starting_at(row), columns))
    })
}
