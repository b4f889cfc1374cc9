//! The header's functions and structs as data, from the list that `build/calls.rs` writes.

use std::sync::LazyLock;

/// A parameter or a field.
#[derive(Clone, Copy)]
pub struct Variable {
    /// Its type, without `const`, stars or brackets.
    pub kind: &'static str,
    pub name: &'static str,
    pub stars: usize,
    pub constant: bool,
    /// Of an array; otherwise 1.
    pub length: usize,
    pub offset: usize,
}

impl Variable {
    fn new(code: &'static str, offset: usize) -> Self {
        let mut words = code.split([' ', '*', '[', ']']).filter(|word| !word.is_empty() && *word != "const");
        let (kind, name) = words.next().zip(words.next()).unwrap();
        let length = words.next().map_or(1, |length| length.parse().unwrap());
        Self { kind, name, stars: code.matches('*').count(), constant: code.starts_with("const "), length, offset }
    }

    /// Of what it is, or points to.
    pub fn kind_size(&self) -> usize {
        match self.kind {
            "void" | "char" | "uint8_t" => 1,
            "uint32_t" | "int32_t" | "float" | "RingerStatus" => 4,
            "size_t" => size_of::<usize>(),
            kind => layout(kind).map_or(8, |layout| layout.size),
        }
    }

    pub fn size(&self) -> usize {
        if self.stars > 0 { size_of::<usize>() } else { self.kind_size() }
    }

    /// Whether it is of a type that some call creates.
    pub fn is_object(&self) -> bool {
        let creates = |parameter: &Variable| parameter.stars == 2 && parameter.kind == self.kind;
        self.kind != "char" && functions().iter().any(|function| function.parameters.iter().any(creates))
    }
}

pub struct Function {
    pub name: &'static str,
    pub parameters: Vec<Variable>,
    /// Takes a word for each parameter, by the header's conventions, and gives the status.
    pub call: unsafe fn(&[u64]) -> u32,
}

impl Function {
    fn new(name: &'static str, parameters: &[&'static str], call: unsafe fn(&[u64]) -> u32) -> Self {
        Self { name, parameters: parameters.iter().map(|code| Variable::new(code, 0)).collect(), call }
    }
}

pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    pub fields: Vec<Variable>,
}

impl Layout {
    fn new(name: &'static str, size: usize, fields: &[(&'static str, usize)]) -> Self {
        Self { name, size, fields: fields.iter().map(|(code, offset)| Variable::new(code, *offset)).collect() }
    }

    pub fn grows(&self) -> bool {
        self.fields[0].name == "size"
    }
}

/// An argument from its bits.
trait Word {
    fn of(word: u64) -> Self;
}

macro_rules! words {
    ($($(for<$any:ident>)? [$kind:ty] = $convert:expr;)+) => {$(
        impl$(<$any>)? Word for $kind {
            fn of(word: u64) -> Self {
                $convert(word)
            }
        }
    )+};
}

words! {
    [u32] = |word| word as u32;
    [i32] = |word| word as i32;
    [u64] = |word| word;
    [i64] = u64::cast_signed;
    [usize] = |word| word as usize;
    [f32] = |word| f32::from_bits(word as u32);
    [f64] = f64::from_bits;
    for<T> [*const T] = |word| word as *const T;
    for<T> [*mut T] = |word| word as *mut T;
}

// The blocks in the list rest on what `Function::call` demands.
#[allow(unused_variables, unused_unsafe, clippy::undocumented_unsafe_blocks)]
static HEADER: LazyLock<(Vec<Function>, Vec<Layout>)> =
    LazyLock::new(|| include!(concat!(env!("OUT_DIR"), "/calls.rs")));

pub fn functions() -> &'static [Function] {
    &HEADER.0
}

pub fn function(name: &str) -> &'static Function {
    functions().iter().find(|function| function.name == name).unwrap_or_else(|| panic!("the header has no {name}"))
}

pub fn layout(kind: &str) -> Option<&'static Layout> {
    HEADER.1.iter().find(|layout| layout.name == kind)
}
