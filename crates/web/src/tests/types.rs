//! Generates the page's types from the Rust ones, and fails if `requests.d.ts` differs.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::requests::{self, Request};

pub struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    requests: String,
}

impl Declarations {
    pub fn request<R: Request<Answer: TS + 'static> + TS + 'static>(&mut self, op: &str) {
        self.visit::<R>();
        self.visit::<R::Answer>();
        let (fields, answer) = (R::name(&self.config), R::Answer::name(&self.config));
        self.requests += &format!("  {op}: [{fields}, {answer}];\n");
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
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, types: BTreeMap::new(), requests: String::new() };
    requests::declare(&mut all);
    all.visit::<connect4_session::Refusal>();
    let types: Vec<_> = all.types.into_values().collect();
    let text = format!(
        "// Generated from src/requests.rs by `UPDATE_EXPECT=1 cargo test -p connect4-web`.\n\n\
         /** Each request's fields, and its answer. */\ntype Requests = {{\n{}}};\n\n{}\n",
        all.requests,
        types.join("\n\n")
    );
    let trimmed: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    expect_test::expect_file!["../../requests.d.ts"].assert_eq(&trimmed);
}
