//! Generates the types of the page and of the package from the Rust ones, and fails if they differ.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{package, requests};

pub struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    requests: String,
}

impl Declarations {
    fn new() -> Self {
        let config = Config::new().with_large_int("number");
        Self { config, types: BTreeMap::new(), requests: String::new() }
    }

    pub fn request<Fields: TS + 'static, Answer: TS + 'static>(&mut self, op: &str) {
        self.add::<Fields>();
        self.add::<Answer>();
        let (fields, answer) = (Fields::name(&self.config), Answer::name(&self.config));
        self.requests += &format!("  {op}: [{fields}, {answer}];\n");
    }

    pub fn add<T: TS + 'static>(&mut self) {
        self.visit::<T>();
    }

    /// The declarations of what is listed in `source`, each of which starts with `keyword`.
    fn text(self, source: &str, keyword: &str) -> String {
        let types: Vec<_> = self.types.into_values().collect();
        let text = format!(
            "// Generated from {source} by `UPDATE_EXPECT=1 cargo test -p connect4-web`.\n\n\
             /** Each request's fields, and its answer. */\ntype Requests = {{\n{}}};\n\n{}\n",
            self.requests,
            types.join("\n\n")
        );
        let text = text.replace("\ntype ", &format!("\n{keyword} "));
        text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() && !self.types.contains_key(&T::ident(&self.config)) {
            let text = T::docs().unwrap_or_default() + &T::decl(&self.config);
            self.types.insert(T::ident(&self.config), text);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_requests() {
    let mut all = Declarations::new();
    requests::declare(&mut all);
    all.add::<connect4_session::Refusal>();
    expect_test::expect_file!["../../requests.d.ts"]
        .assert_eq(&all.text("src/requests.rs", "type"));
}

#[test]
fn the_packages_types_are_those_of_its_calls() {
    let mut all = Declarations::new();
    package::declare(&mut all);
    let text = all.text("src/package/mod.rs", "export type");
    expect_test::expect_file!["../../npm/calls.d.ts"].assert_eq(&text);
}
