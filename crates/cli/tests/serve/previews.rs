//! What a chat program gets when it fetches a link.

use std::io::{Cursor, Read};

use serde_json::json;

use crate::Server;

const PUBLIC: &str = "https://club.test/c4/";
/// The pixels of a disc's own colour, on a board of six rows.
const DISC: usize = 2900;

/// The content of an Open Graph tag, as it is written.
fn tag(page: &str, name: &str) -> Option<String> {
    let (_, rest) = page.split_once(&format!(r#"<meta property="og:{name}" content=""#))?;
    Some(rest.split_once('"')?.0.into())
}

impl Server {
    fn page(&self, path: &str) -> String {
        let answer = self.call(&format!("GET {path}"), "", "");
        assert!(answer.status == 200 && answer.text.contains("js/main.js"), "{}", answer.text);
        answer.text
    }

    /// How many discs of the first three seats the page's image shows, by their share of its pixels.
    fn discs_in_preview(&self, page: &str) -> [usize; 3] {
        let url = tag(page, "image").unwrap().replace("&amp;", "&");
        let mut reply = Vec::new();
        let target = format!("GET /{}", url.strip_prefix(PUBLIC).unwrap());
        self.send(&target, "", "").read_to_end(&mut reply).unwrap();
        let (head, png) =
            reply.split_at(reply.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8_lossy(head);
        assert!(head.contains("image/png") && head.contains("max-age"), "{head}");
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let declared = ["image:width", "image:height"].map(|name| tag(page, name).unwrap());
        assert_eq!([info.width, info.height].map(|it| it.to_string()), declared);
        [[0xea, 0x36, 0x34], [0xff, 0xcb, 0x21], [0x2d, 0xc4, 0x7c]].map(|colour| {
            let pixels = bytes.chunks(4).filter(|pixel| pixel[..3] == colour).count();
            (pixels + DISC / 2) / DISC
        })
    }
}

#[test]
fn a_link_to_a_position_shows_its_board() {
    let server = Server::start(&format!("--public-url {PUBLIC}"));
    for (query, title, discs) in [
        ("pos=445", "Yellow to move", [2, 1, 0]),
        ("pos=", "Red to move", [0, 0, 0]),
        ("pos=172&connect=2", "Red wins", [2, 1, 0]),
        ("pos=1212121&mode=review&ply=2", "Red to move", [1, 1, 0]),
        ("pos=10%2C1&columns=10", "Red to move", [1, 1, 0]),
        ("pos=44&players=human,mcts:sims=9,rave=off,human", "Green to move", [1, 1, 0]),
        ("pos=4444&seats=3&mode=analysis", "Yellow to move", [2, 1, 1]),
    ] {
        let page = server.page(&format!("/?{query}"));
        assert_eq!(tag(&page, "title").as_deref(), Some(title), "{query}");
        assert_eq!(tag(&page, "url").unwrap(), format!("{PUBLIC}?{}", query.replace('&', "&amp;")));
        assert_eq!(server.discs_in_preview(&page), discs, "{query}");
    }
}

#[test]
fn a_link_that_names_no_board_gets_the_plain_page() {
    let server = Server::start("");
    let plain = server.page("/");
    assert_eq!(tag(&plain, "image"), None);
    let long = ["pos=", "pos=4&players="].map(|start| format!("{start}{}", "4".repeat(3000)));
    for (query, cause) in [
        ("pos=4444444", "column 4 is full"),
        ("pos=4&columns=27", "26"),
        ("pos=4&rows=-1", "rows must be a small number"),
        ("pos=4&seats=5", "2 to 4"),
        ("pos=7/7/7/7/7/3ry2+r+1", ""),
        (&long[0], "longer than any game"),
        (&long[1], "longer than any game"),
    ] {
        assert_eq!(server.page(&format!("/?{query}")), plain);
        server.call(&format!("GET /api/v1/picture.png?{query}"), "", "").refuses(422, cause);
    }
}

#[test]
fn a_link_to_a_room_shows_its_board_and_no_secret() {
    let server = Server::start(&format!("--public-url {PUBLIC}"));
    let name = r#""><script>&"#;
    let opened = server.call("POST /api/v1/rooms", "", &json!({ "name": name }).to_string()).json();
    let id = opened["room"].as_str().unwrap();
    let state = || server.call(&format!("GET /api/v1/rooms/{id}"), "", "").json();
    let (before, page) = (state(), server.page(&format!("/r/{id}")));
    assert_eq!(tag(&page, "title").unwrap(), "Play against &quot;&gt;&lt;script&gt;&amp;");
    let code = before["code"].as_str().unwrap();
    assert!(!page.contains(opened["token"].as_str().unwrap()) && !page.contains(code));
    assert_eq!(state(), before);
    for other in [code, "aaaaaaaaaaaaaaaaaaaa", "%ff"] {
        assert_eq!(tag(&server.page(&format!("/r/{other}")), "title"), None);
    }

    let room = server.room(json!({ "name": "Ann", "seat": 1, "seats": 3, "columns": 8 }));
    server.play(&room, "8812");
    let page = server.page(&format!("/r/{}).?from=chat", room.id));
    assert_eq!(tag(&page, "title").unwrap(), "Ann against Player 2 against Player 3");
    assert_eq!(tag(&page, "url").unwrap(), format!("{PUBLIC}r/{}", room.id));
    assert_eq!(server.discs_in_preview(&page), [2, 1, 1]);
}

#[test]
fn previews_count_against_the_rate_limit_and_the_page_still_loads() {
    let server = Server::start("--rate-limit 3");
    let link = format!("/r/{}", server.room(json!({})).id);
    assert!(tag(&server.page(&link), "image").is_some());
    assert_eq!(tag(&server.page(&link), "image"), None);
    server.call("GET /api/v1/picture.png?pos=4", "", "").has_code(429, "too-many");
}

#[test]
fn only_so_many_pictures_wait_for_one_address() {
    let server = Server::start("--waiting-per-address 2");
    let ask = |_| server.send("GET /api/v1/picture.png?columns=26&rows=26", "", "");
    let status = |mut stream: std::net::TcpStream| {
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into_owned()
    };
    let statuses: Vec<_> = Vec::from_iter((0..30).map(ask)).into_iter().map(status).collect();
    assert!(["200", "429"].iter().all(|it| statuses.contains(&it.to_string())), "{statuses:?}");
}
