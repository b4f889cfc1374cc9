//! The source keeps the shape that `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type ModulePath = Vec<String>;

/// Every file of the library, by its module's path. A folder's own file ends in `mod`.
fn sources() -> BTreeMap<ModulePath, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let rust =
        files.filter(|path| path.extension().is_some_and(|it| it == "rs") && !path.starts_with(root.join("bin")));
    let module = |path: &Path| {
        path.strip_prefix(&root).unwrap().with_extension("").iter().map(|part| part.to_str().unwrap().into()).collect()
    };
    rust.map(|path| (module(&path), fs::read_to_string(&path).unwrap())).collect()
}

/// The paths that a file imports or re-exports from within the crate, with one level of braces opened.
fn imports(file: &ModulePath, text: &str) -> Vec<ModulePath> {
    let own = &file[..file.len() - usize::from(file.last().unwrap() == "mod")];
    let statements =
        ["\nuse ", "\npub use ", "\npub(crate) use "].into_iter().flat_map(|start| text.split(start).skip(1));
    let mut paths = Vec::new();
    for statement in statements.map(|rest| rest.split(';').next().unwrap()) {
        let (prefix, names) = statement.split_once('{').unwrap_or((statement, ""));
        for name in names.split(',') {
            let mut path = own.to_vec();
            for part in prefix.split("::").chain(name.split("::")).map(|part| part.trim_matches([' ', '\n', '}'])) {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" | "" => {}
                    _ => path.push(part.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// For the files and folders directly in `folder`: which of the others each imports from.
fn dependencies(sources: &BTreeMap<ModulePath, String>, folder: &[String]) -> BTreeMap<String, BTreeSet<String>> {
    let member = |path: &[String]| path.strip_prefix(folder)?.first().cloned();
    let mut graph: BTreeMap<_, BTreeSet<_>> =
        sources.keys().filter_map(|file| Some((member(file)?, BTreeSet::new()))).collect();
    for (file, text) in sources {
        let Some(from) = member(file) else { continue };
        for to in imports(file, text).iter().filter_map(|path| member(path)) {
            // Any other name is an item of the folder's own file, or from another crate.
            let to = if graph.contains_key(&to) { to } else { "mod".into() };
            if to != from && graph.contains_key(&to) {
                graph.get_mut(&from).unwrap().insert(to);
            }
        }
    }
    graph
}

#[test]
fn each_module_uses_only_those_before_it() {
    let sources = sources();
    let order: Vec<&str> = sources[&vec!["lib".to_string()]]
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    let graph = dependencies(&sources, &[]);
    assert!(graph["session"].contains("brain"));
    for (at, module) in order.iter().enumerate() {
        let later: Vec<_> = graph[*module].iter().filter(|used| !order[..at].contains(&used.as_str())).collect();
        assert!(later.is_empty(), "{module} uses {later:?}");
    }
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let sources = sources();
    let held = ["qvm", "demo", "movement", "predict", "learning", "nav", "brain", "chat", "lobby"];
    for file in sources.keys().filter(|file| held.contains(&file[0].as_str()) && file.last().unwrap() == "mod") {
        let folder = &file[..file.len() - 1];
        let mut graph = dependencies(&sources, folder);
        while let Some(leaf) =
            graph.keys().find(|name| graph[*name].iter().all(|used| !graph.contains_key(used))).cloned()
        {
            graph.remove(&leaf);
        }
        assert!(graph.is_empty(), "there is a circle in {}, among {graph:#?}", folder.join("/"));
    }
}

#[test]
fn data_goes_one_way_through_the_brain() {
    let graph = dependencies(&sources(), &["brain".into()]);
    let stages = ["memory", "goals", "steering", "combat"];
    for (at, stage) in stages.iter().enumerate() {
        assert!(at == 0 || graph[*stage].contains(stages[at - 1]), "{stage}");
        assert!(stages[at + 1..].iter().chain(&["perception"]).all(|other| !graph[*stage].contains(*other)), "{stage}");
    }
    assert!(stages[1..].iter().all(|stage| !graph["perception"].contains(*stage)));
}

#[test]
fn only_movement_knows_how_a_player_accelerates() {
    let rules = [".friction", ".stop_speed", "_friction", "_acceleration"];
    for (file, text) in sources().iter().filter(|(file, _)| ["predict", "nav", "brain"].contains(&file[0].as_str())) {
        assert!(!rules.iter().any(|rule| text.contains(rule)), "{}", file.join("/"));
    }
}

#[test]
fn a_type_name_means_one_thing() {
    let mut files_by_name = BTreeMap::<String, Vec<String>>::new();
    for (file, text) in sources() {
        for line in text.lines().filter(|line| !line.starts_with([' ', '/'])) {
            let mut words =
                line.split([' ', '<', '(', ';', ':']).skip_while(|word| !["struct", "enum", "trait"].contains(word));
            if let Some(name) = words.nth(1) {
                files_by_name.entry(name.into()).or_default().push(file.join("/"));
            }
        }
    }
    assert!(files_by_name.contains_key("Session"));
    files_by_name.retain(|_, files| files.len() > 1);
    assert!(files_by_name.is_empty(), "{files_by_name:#?}");
}
