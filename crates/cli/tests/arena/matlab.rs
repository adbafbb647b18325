//! What MATLAB has and Octave 7 lacks. Each value follows from MATLAB's documentation.

use crate::Desk;

const CASES: &[(&str, &str)] = &[
    ("sum(x, \"all\")", "21"),
    ("sum(x)", "[5 7 9]"),
    ("sum(x(:, [1 2]) > 1, ...\n 'ALL')", "3"),
    ("sum(cat(3, x, x), [1 2])", "cat(3, 21, 21)"),
    ("sum([], 'all')", "0"),
    ("sum(gaps, 'omitnan')", "[1 2 0]"),
    ("prod(x, 'all')", "720"),
    ("[any(x > 5, 'all'), all(x > 1, 'all')]", "[true false]"),
    ("nthargout(1:2, @max, x, [], 'all', 'linear')", "{6, 6}"),
    ("[max(x, [], 'all'), min(x, [], [1 2])]", "[6 1]"),
    ("max(x, 2)", "[2 2 3; 4 5 6]"),
    ("max(gaps, [], 'includenan')", "[NaN NaN NaN]"),
    ("[mean(x, 'all'), median(x, 'all'), mode([x x(:, 2)], 'all')]", "[3.5 3.5 2]"),
    ("mean(gaps, 2, 'omitnan')", "[1; 2]"),
    ("mean(gaps, 'all', 'omitnan')", "1.5"),
    ("[var(x, 0, 'all'), std([1 1; 3 3], 1, 'all')]", "[3.5 1]"),
    ("sort([2 NaN 3], 'descend', 'MissingPlacement', 'last')", "[3 2 NaN]"),
    ("nthargout(2, @sort, gaps, 2, 'MissingPlacement', 'first')", "[2 3 1; 1 3 2]"),
    ("sort([-3 1 2], 'ComparisonMethod', 'abs')", "[1 2 -3]"),
    ("sort([2 NaN 3], 'descend')", "[NaN 3 2]"),
    ("sortrows(scores, 2, 'descend', 'MissingPlacement', 'last')(:, 1)'", "[3 1 4 2]"),
    ("sortrows(scores, 2, 'descend')(:, 1)'", "[2 3 1 4]"),
    ("sortrows(scores, [2 1], {'ascend', 'descend'})(:, 1)'", "[4 1 3 2]"),
    ("sortrows(scores, 'descend')(:, 1)'", "[4 3 2 1]"),
    ("sortrows(scores, [2 -1])(:, 1)'", "[4 1 3 2]"),
    ("nthargout(2, @() sortrows(scores, -2, 'MissingPlacement', 'last'))", "[3; 1; 4; 2]"),
    ("nthargout(1:2, @maxk, [1 NaN 7 5], 2)", "{[7 5], [3 4]}"),
    ("mink(x, 1)", "[1 2 3]"),
    ("sort(randsample(3, 3))", "[1; 2; 3]"),
    ("randsample([4 5 6], 2, true, [0 1 0])", "[5 5]"),
    ("nthargout(1:2, @() bounds(x, 'all'))", "{1, 6}"),
    ("nthargout(1:2, @bounds, x)", "{[1 2 3], [4 5 6]}"),
    ("range(x, 'all')", "5"),
    ("cumsum(x, 2, 'reverse')", "[6 5 3; 15 11 6]"),
    ("cumprod(x, 'reverse')", "[4 10 18; 4 5 6]"),
    ("[cummax([1 3 2], 'reverse'), cumsum([1 2])]", "[3 3 2 1 3]"),
    ("[round(2.5), round(pi, 2), round(863178137, -2)]", "[3 3.14 863178100]"),
    ("round([1253 1.345 120.44 0], 2, 'significant')", "[1300 1.3 120 0]"),
    ("[height(x), width(x)]", "[2 3]"),
    ("[anynan(gaps), anynan(x), allfinite(gaps), allfinite(x)]", "[true false false true]"),
    ("clip([1 NaN 5 9], 2, 6)", "[2 NaN 5 6]"),
    ("[contains('0111 ', '11 '), contains({'012', '21'}, '12')]", "[true true false]"),
    ("total(x)", "3.5"),
];

#[test]
#[ignore = "needs Octave"]
fn a_player_may_use_what_only_matlab_has() {
    let desk = Desk::new();
    let check = |(call, value): &(&str, &str)| format!("assert({call}, {value});\n");
    let data =
        "x = [1 2 3; 4 5 6]; gaps = [1 NaN NaN; NaN 2 NaN]; scores = [1 5; 2 NaN; 3 9; 4 5];";
    let checks: String = CASES.iter().map(check).collect();
    desk.write("total.m", "function y = total(x)\n  y = mean(x, 'all');\nend");
    desk.write("p.m", &format!("function c = p()\n{data}\n{checks}c = 3;\nend"));
    assert_eq!(desk.run("move p.m 4 5 --move-time 60s", 0).0, "4 3\n5 3\n");
}

#[test]
#[ignore = "needs Octave"]
fn only_what_a_player_or_its_helpers_need_is_replaced() {
    let desk = Desk::new();
    desk.write("total.m", "function y = total(x)\n  y = prod(x, 'all');\nend");
    desk.write("other.m", "function y = other(x)\n  y = sum(x, 'all');\nend");
    let body = "warning('off', 'all'); sum(grid(:, [1 2])); assert(exist('sum'), 5); c = total([1 2; 3 1]);";
    desk.write("p.m", &format!("function c = p(grid)\n  {body}\nend"));
    assert_eq!(desk.json("move p.m 4 --move-time 60s")["column"], 6);
}

#[test]
#[ignore = "needs Octave"]
fn a_players_own_names_come_before_a_stand_in() {
    let desk = Desk::new();
    let body = "[height, width] = size(grid); c = width - height + clip();";
    desk.write(
        "p.m",
        &format!("function c = p(grid)\n  {body}\nend\nfunction n = clip()\n  n = 2;\nend"),
    );
    assert_eq!(desk.json("move p.m 4 --move-time 60s")["column"], 3);
}
