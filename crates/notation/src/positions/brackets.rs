//! The brackets of JSON and of what Python, NumPy, MATLAB and C print.

use alloc::vec::Vec;

/// Each character outside strings with its place, and the number of brackets that are open
/// after it.
pub(super) fn nesting(text: &str) -> impl Iterator<Item = (usize, char, isize)> {
    let (mut depth, mut quote, mut previous) = (0, None, ' ');
    text.char_indices().filter_map(move |(at, c)| {
        let was_quoted = quote.is_some();
        match (quote, c) {
            (Some(_), _) if previous == '\\' => {}
            (Some(open), _) if c == open || c == '\n' => quote = None,
            (Some(_), _) => {}
            // An apostrophe in a word opens no string.
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(c),
            (None, '[' | '{' | '(') => depth += 1,
            (None, ']' | '}' | ')') => depth -= 1,
            _ => {}
        }
        previous = if previous == '\\' { ' ' } else { c };
        (!was_quoted).then_some((at, c, depth))
    })
}

/// What stands in the brackets that `text` starts with, and what follows them.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (end, ..) = nesting(text).find(|&(_, _, depth)| depth == 0)?;
    (end > 0).then(|| (&text[1..end], &text[end + 1..]))
}

/// Where the list starts in `[...`, `board = [...` or `np.array([...`.
pub(super) fn start(text: &str) -> Option<usize> {
    let openers: &[char] = if text.contains(['[', '{']) { &['[', '{'] } else { &['('] };
    text.match_indices(openers).map(|(at, _)| at).take(4).find(|&at| {
        let before = text[..at].trim();
        before.is_empty()
            || before.starts_with(char::is_alphabetic) && before.ends_with(['(', '=', ':'])
    })
}

/// What stands in the list that is the whole of `text`, but for a name and arguments like `dtype`.
pub(super) fn unwrapped(text: &str) -> Option<&str> {
    let (mut list, after) = bracketed(&text[start(text)?..])?;
    let is_arguments = after.contains('=') && after.trim_end().ends_with(')');
    if !is_arguments && after.contains(|c: char| c.is_alphanumeric() || "[(".contains(c)) {
        return None;
    }
    // A batch of one board has brackets to spare.
    for _ in 0..2 {
        if let Some([only]) = inner_lists(list).as_deref()
            && inner_lists(only).is_some()
        {
            list = only;
        }
    }
    Some(list)
}

/// What stands in each item of `list`, if all of its items are lists.
pub(super) fn inner_lists(mut list: &str) -> Option<Vec<&str>> {
    let mut items = Vec::new();
    loop {
        list = list.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        if list.is_empty() {
            return (!items.is_empty()).then_some(items);
        }
        let list_in_call =
            ["array(", "list(", "tensor("].iter().find_map(|name| list.strip_prefix(name));
        let (item, rest) = bracketed(list_in_call.unwrap_or(list))?;
        items.push(item);
        list = if list_in_call.is_some() { rest.split_once(')')?.1 } else { rest };
    }
}

/// The items of `list`, between its own commas.
pub(super) fn items(list: &str) -> Vec<&str> {
    let commas = nesting(list).filter(|&(_, c, depth)| c == ',' && depth == 0);
    let mut next = 0;
    let ends = commas.map(|(at, ..)| at).chain([list.len()]);
    let items = ends.map(|end| list[core::mem::replace(&mut next, end + 1)..end].trim());
    items.filter(|item| !item.is_empty()).collect()
}

/// The keys and values of the JSON object or Python dictionary that is the whole of `text`.
pub(super) fn fields(text: &str) -> Option<impl Iterator<Item = (&str, &str)>> {
    let (inside, "") = bracketed(text).filter(|_| text.starts_with('{'))? else { return None };
    Some(items(inside).into_iter().filter_map(|field| {
        let (colon, ..) = nesting(field).find(|&(_, c, _)| c == ':')?;
        Some((field[..colon].trim().trim_matches(['"', '\'']), field[colon + 1..].trim()))
    }))
}
