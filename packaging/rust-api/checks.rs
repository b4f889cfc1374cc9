//! For each item, code that compiles only while the item can be used as it could in the release.
//!
//! Structs are never built whole, and enums never matched whole, so they may gain fields and variants.

use serde_json::Value;

use crate::syntax::joined;
use crate::{Api, kind, list, text};

/// The auto traits that a user can rely on. The rest are unstable, or follow from private details.
const AUTO_TRAITS: [&str; 2] = ["Send", "Sync"];

impl Api<'_> {
    pub fn checks(&self, path: &str, item: &Value) -> Vec<String> {
        match kind(&item["inner"]) {
            ("function", function) => self.function(path, function, &Value::Null, ""),
            ("constant", constant) => self.constant(path, &constant["type"], ""),
            ("struct" | "enum", data) => self.data_type(path, data),
            ("trait", definition) => self.implementation(path, definition).into_iter().collect(),
            ("type_alias", alias) => {
                let (Some(target), Some((generics, _))) =
                    (self.ty(&alias["type"], ""), self.generics(&[&alias["generics"]], ""))
                else {
                    return Vec::new();
                };
                vec![format!("fn f{generics}(it: {}) -> {target} {{ it }}", applied(path, &alias["generics"]))]
            }
            _ => Vec::new(),
        }
    }

    fn constant(&self, path: &str, ty: &Value, own: &str) -> Vec<String> {
        vec![self.ty(ty, own).map_or(format!("let _ = {path};"), |ty| format!("const C: {ty} = {path};"))]
    }

    /// A function with the same signature that calls it. `outer` is the generics of its `impl`.
    fn function(&self, path: &str, function: &Value, outer: &Value, own: &str) -> Vec<String> {
        if function["header"]["is_unsafe"] == true {
            let pointer = self.function_pointer(function, own).unwrap_or_else(|| "_".into());
            return vec![format!("let _: {pointer} = {path};")];
        }
        let (inputs, output) = (list(&function["sig"]["inputs"]), &function["sig"]["output"]);
        let (mut generics, clause) = self.generics(&[outer, &function["generics"]], own).expect("bounds have names");
        let mut result = self.ty(output, own);
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (index, input) in inputs.iter().enumerate() {
            let Some(mut ty) = self.ty(&input[1], own) else {
                arguments.push("any()".into());
                continue;
            };
            // A method's result borrows from `self`, which a free function has to spell out.
            if input[0] == "self" && ty.starts_with("&'_") {
                ty = ty.replacen("'_", "'this", 1);
                result = result.map(|result| result.replace("'_", "'this"));
                generics = if generics.is_empty() { "<'this>".into() } else { generics.replacen('<', "<'this, ", 1) };
            }
            parameters.push(format!("a{index}: {ty}"));
            arguments.push(format!("a{index}"));
        }
        let constness = if function["header"]["is_const"] == true { "const " } else { "" };
        let head = format!("{constness}fn f{generics}({})", parameters.join(", "));
        let call = format!("{path}({})", arguments.join(", "));
        match result {
            Some(result) => vec![format!("{head} -> {result}{clause} {{ {call} }}")],
            None => vec![format!("{head}{clause} {}", body(&self.nameless(&call, output)))],
        }
    }

    fn data_type(&self, path: &str, data: &Value) -> Vec<String> {
        let own = applied(path, &data["generics"]);
        let (generics, clause) = self.generics(&[&data["generics"]], "").expect("bounds have names");
        let mut uses = self.field_uses("it", data, &own);
        match kind(&data["kind"]) {
            ("unit", _) => uses.push(format!("let _: {own} = {path};")),
            ("tuple", fields) if self.public(fields).len() == list(fields).len() => {
                uses.push(format!("let _: {own} = {path}({});", vec!["any()"; list(fields).len()].join(", ")));
            }
            _ => {}
        }
        for variant in list(&data["variants"]).iter().map(|id| self.item(id)) {
            uses.push(format!("use {path}::{} as _;", text(&variant["name"])));
            uses.push(self.variant(path, variant, &own));
        }
        let mut checks = vec![format!("fn f{generics}(mut it: {own}){clause} {}", body(&uses))];

        for block in self.impls(data) {
            let Some(own) = self.ty(&block["for"], "") else { continue };
            if let Some(bound) = self.bound(block, &own) {
                let (generics, clause) = self.generics(&[&block["generics"]], &own).expect("bounds have names");
                checks.push(format!("fn has<Type: {bound}>() {{}} fn f{generics}(){clause} {{ has::<{own}>() }}"));
            }
            for member in self.public(&block["items"]) {
                let path = format!("<{own}>::{}", text(&member["name"]));
                checks.extend(match kind(&member["inner"]) {
                    ("function", function) => self.function(&path, function, &block["generics"], &own),
                    (_, constant) => self.constant(&path, &constant["type"], &own),
                });
            }
        }
        checks
    }

    fn impls(&self, data: &Value) -> impl Iterator<Item = &Value> {
        let blocks = list(&data["impls"]).iter().map(|id| &self.item(id)["inner"]["impl"]);
        blocks.filter(|block| block["blanket_impl"].is_null() && block["is_negative"] == false)
    }

    /// The trait that an `impl` gives, if a user can name it.
    fn bound(&self, block: &Value, own: &str) -> Option<String> {
        let name = block["trait"]["path"].as_str()?;
        let hidden =
            name.ends_with("StructuralPartialEq") || name.ends_with("TrivialClone") || name.ends_with("PublicFlags");
        if hidden || (block["is_synthetic"] == true && !AUTO_TRAITS.contains(&name)) {
            return None;
        }
        let bound = self.path(&block["trait"], own)?;
        let borrows = list(&block["trait"]["args"]["angle_bracketed"]["args"])
            .iter()
            .any(|argument| argument["lifetime"] == "'de");
        Some(if borrows { format!("for<'de> {bound}") } else { bound.replace("'_", "'static") })
    }

    fn field_uses(&self, value: &str, data: &Value, own: &str) -> Vec<String> {
        let fields = match kind(&data["kind"]) {
            ("tuple", fields) => fields,
            (_, plain) => &plain["fields"],
        };
        let uses = |field: &Value| {
            self.uses(&format!("{value}.{}", text(&field["name"])), &field["inner"]["struct_field"], own)
        };
        self.public(fields).into_iter().flat_map(uses).collect()
    }

    fn variant(&self, path: &str, variant: &Value, own: &str) -> String {
        let path = format!("{path}::{}", text(&variant["name"]));
        let field = |id: &Value| self.ty(&self.item(id)["inner"]["struct_field"], own).unwrap_or_else(|| "_".into());
        let all =
            |fields, write: &dyn Fn(&Value) -> String| joined(fields, ", ", |id| Some(write(id))).unwrap_or_default();
        match kind(&variant["inner"]["variant"]["kind"]) {
            ("tuple", fields) => format!("it = {path}({});", all(fields, &|id| format!("any::<{}>()", field(id)))),
            ("struct", named) => {
                let fields =
                    all(&named["fields"], &|id| format!("{}: any::<{}>()", text(&self.item(id)["name"]), field(id)));
                format!("it = {path} {{ {fields} }};")
            }
            _ => format!("it = {path};"),
        }
    }

    /// Statements that hold the type of the expression `value`.
    fn uses(&self, value: &str, ty: &Value, own: &str) -> Vec<String> {
        self.ty(ty, own).map_or_else(|| self.nameless(value, ty), |ty| vec![format!("is::<{ty}>(&{value});")])
    }

    /// A type that has no public path can only be held by what can be done with a value of it.
    fn nameless(&self, value: &str, ty: &Value) -> Vec<String> {
        let mut uses = vec![format!("let _ = &{value};")];
        match kind(ty) {
            ("borrowed_ref", to) => return self.uses(&format!("(*{value})"), &to["type"], ""),
            ("slice", element) => return self.uses(&format!("{value}[0]"), element, ""),
            ("array", array) => return self.uses(&format!("{value}[0]"), &array["type"], ""),
            ("resolved_path", path) => match kind(&self.item(&path["id"])["inner"]) {
                ("struct" | "enum", data) => {
                    uses.extend(self.field_uses(value, data, ""));
                    uses.extend(self.impls(data).flat_map(|block| self.nameless_impl(value, block)));
                }
                // An `Option`, a `Result` or a list.
                _ => {
                    let element = &path["args"]["angle_bracketed"]["args"][0]["type"];
                    return self.uses(&format!("(*{value}.iter().next().unwrap())"), element, "");
                }
            },
            _ => {}
        }
        uses
    }

    fn nameless_impl(&self, value: &str, block: &Value) -> Vec<String> {
        let has = |bound| format!("{{ fn has(_: &impl {bound}) {{}} has(&{value}); }}");
        let mut uses: Vec<String> = self.bound(block, "").map(has).into_iter().collect();
        for method in self.public(&block["items"]) {
            let signature = &method["inner"]["function"]["sig"];
            let Some((_, inputs)) = list(&signature["inputs"]).split_first().filter(|(first, _)| first[0] == "self")
            else {
                continue;
            };
            let argument = |input: &Value| format!("any::<{}>()", self.ty(&input[1], "").unwrap_or_else(|| "_".into()));
            let arguments: Vec<String> = inputs.iter().map(argument).collect();
            let call = format!("like(&{value}).{}({})", text(&method["name"]), arguments.join(", "));
            uses.push(
                self.ty(&signature["output"], "").map_or(format!("{call};"), |ty| format!("is::<{ty}>(&{call});")),
            );
        }
        uses
    }

    /// A user's implementation of a trait, which a new required method would break.
    fn implementation(&self, path: &str, definition: &Value) -> Option<String> {
        let mut methods = String::new();
        for method in list(&definition["items"]).iter().map(|id| self.item(id)) {
            let function = &method["inner"]["function"];
            let (generics, clause) = self.generics(&[&function["generics"]], "Self")?;
            let inputs = joined(&function["sig"]["inputs"], ", ", |input| {
                Some(format!("{}: {}", if input[0] == "self" { "self" } else { "_" }, self.ty(&input[1], "Self")?))
            })?;
            let output = self.ty(&function["sig"]["output"], "Self")?;
            let result = if output.starts_with("impl ") { "std::iter::empty()" } else { "any()" };
            methods += &format!("fn {}{generics}({inputs}) -> {output}{clause} {{ {result} }} ", text(&method["name"]));
        }
        let object =
            if definition["is_dyn_compatible"] == true { format!(" fn f(_: &dyn {path}) {{}}") } else { "".into() };
        Some(format!("#[derive(Debug)] struct Own; impl {path} for Own {{ {methods}}}{object}"))
    }
}

/// A generic type's path with its own parameters as arguments.
fn applied(path: &str, generics: &Value) -> String {
    let names: Vec<&str> = list(&generics["params"]).iter().map(|parameter| text(&parameter["name"])).collect();
    if names.is_empty() { path.into() } else { format!("{path}<{}>", names.join(", ")) }
}

fn body(statements: &[String]) -> String {
    statements.iter().fold("{".to_string(), |body, statement| body + "\n    " + statement) + "\n}"
}
