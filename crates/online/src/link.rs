/// The address of a server, of a room, of one seat in a room, or of a tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// It ends in a slash.
    pub server: String,
    pub room: Option<String>,
    /// The seat's number and its token.
    pub seat: Option<(usize, String)>,
}

impl Link {
    /// The server and the id or code, if this is the link of a tournament or of its projector's view.
    /// Only a caller can tell it from a server that has its place under `/t/`.
    pub fn tournament(&self) -> Option<(&str, &str)> {
        fn split(url: &str) -> Option<(&str, &str)> {
            let (folder, tournament) = url.rsplit_once('/')?;
            let server = folder.strip_suffix('t')?;
            (server.ends_with('/') && !server.ends_with("://")).then_some((server, tournament))
        }
        let url = self.server.strip_suffix('/').filter(|_| self.room.is_none())?;
        url.strip_suffix("/wall").and_then(split).or_else(|| split(url))
    }
}

impl std::str::FromStr for Link {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A link comes out of a sentence, with what stood around it.
        let text = text.trim().trim_start_matches(['<', '(', '"', '\'']);
        let text = text.trim_end_matches(['.', ',', ';', '!', '>', ')', '"', '\'']);
        let with_scheme = if text.contains("://") { text.into() } else { format!("http://{text}") };
        let mut url =
            url::Url::parse(&with_scheme).map_err(|error| format!("this is no link: {error}"))?;
        if !["http", "https"].contains(&url.scheme()) {
            return Err("a link starts with http:// or https://".into());
        }
        let seat = |fragment: &str| {
            let (number, token) = fragment.strip_prefix("seat=")?.split_once('.')?;
            Some((number.parse().ok().filter(|&number| number > 0)?, token.to_owned()))
        };
        let seat = url
            .fragment()
            .map(|it| seat(it).ok_or("the seat in the link is damaged"))
            .transpose()?;
        let path = url.path().trim_end_matches('/').to_owned();
        let (folder, room) = match path.rsplit_once("/r/").filter(|(_, room)| !room.contains('/')) {
            Some((folder, room)) => (folder, Some(room.to_owned())),
            None => (&*path, None),
        };
        url.set_path(&format!("{folder}/"));
        url.set_query(None);
        url.set_fragment(None);
        Ok(Self { server: url.into(), seat: seat.filter(|_| room.is_some()), room })
    }
}

#[test]
fn a_link_may_name_a_tournament() {
    for sent in ["club.test/c4/t/abc", "(http://club.test/c4/t/abc/wall/).", "club.test/c4/t/abc?x"]
    {
        assert_eq!(
            sent.parse::<Link>().unwrap().tournament(),
            Some(("http://club.test/c4/", "abc"))
        );
    }
    for other in ["club.test", "club.test/t", "t/abc", "club.test/at/abc", "club.test/t/c4/r/abc"] {
        assert_eq!(other.parse::<Link>().unwrap().tournament(), None, "{other}");
    }
}

#[test]
fn a_link_names_a_server_and_perhaps_a_room_and_a_seat() {
    let link = |text: &str| text.parse::<Link>().map(|link| (link.server, link.room, link.seat));
    assert_eq!(link("10.0.0.2:4445"), Ok(("http://10.0.0.2:4445/".into(), None, None)));
    assert_eq!(
        link("https://club.test/c4/r/abc/?from=chat#seat=2.xyz"),
        Ok(("https://club.test/c4/".into(), Some("abc".into()), Some((2, "xyz".into()))))
    );
    for sent in ["http://club.test/r/abc.", "(http://club.test/r/abc/),", "<club.test/r/abc>"] {
        assert_eq!(link(sent), link("http://club.test/r/abc"));
    }
    assert!(
        ["ftp://club.test", "http://club.test/r/abc#seat=x", "http://"]
            .iter()
            .all(|text| link(text).is_err())
    );
}
