//! Assembles small QVM programs.

/// In the order of their numbers.
const MNEMONICS: &str = "UNDEF IGNORE BREAK ENTER LEAVE CALL PUSH POP CONST LOCAL JUMP EQ NE LTI LEI GTI GEI LTU LEU GTU GEU \
    EQF NEF LTF LEF GTF GEF LOAD1 LOAD2 LOAD4 STORE1 STORE2 STORE4 ARG BLOCK_COPY SEX8 SEX16 NEGI ADD SUB DIVI DIVU MODI MODU \
    MULI MULU BAND BOR BXOR BCOM LSH RSHI RSHU NEGF ADDF SUBF DIVF MULF CVIF CVFI";

/// What the file asks for beyond its data: enough for a server's entities.
const ZEROED_BYTES: u32 = 1 << 20;

/// Statements end in `;`. One may start with a label, `name:`, which a parameter can name. A parameter may also be an
/// integer or a float. `SYSCALL n` calls the server. `data` lies at address 0.
pub fn assemble(version: u32, source: &str, data: &[u8]) -> Vec<u8> {
    let mut labels = std::collections::BTreeMap::new();
    let mut instructions = Vec::new();
    for statement in source.split(';') {
        let (label, rest) = statement.split_once(':').unwrap_or(("", statement));
        labels.insert(label.trim(), instructions.len() as i32);
        match *rest.split_whitespace().collect::<Vec<_>>() {
            [] => {}
            ["SYSCALL", number] => {
                instructions.extend([("CONST", Some((!number.parse::<i32>().unwrap()).to_string())), ("CALL", None)])
            }
            [mnemonic] => instructions.push((mnemonic, None)),
            [mnemonic, parameter] => instructions.push((mnemonic, Some(parameter.to_string()))),
            _ => panic!("{statement}"),
        }
    }
    let mut code = Vec::new();
    for (mnemonic, parameter) in &instructions {
        code.push(MNEMONICS.split_whitespace().position(|known| known == *mnemonic).expect(mnemonic) as u8);
        if let Some(word) = parameter {
            let number = word.parse::<i64>().map(|it| it as i32).or(word.parse().map(|it: f32| it.to_bits() as i32));
            let value = labels.get(word.as_str()).copied().or(number.ok()).expect(word);
            code.extend(&value.to_le_bytes()[..if *mnemonic == "ARG" { 1 } else { 4 }]);
        }
    }
    let start = 28 + 4 * version;
    let code_size = code.len() as u32;
    let data_size = data.len() as u32;
    let header = [
        0x1272_1443 + version,
        instructions.len() as u32,
        start,
        code_size,
        start + code_size,
        0,
        data_size,
        ZEROED_BYTES,
        0,
    ];
    header[..start as usize / 4]
        .iter()
        .flat_map(|word| word.to_le_bytes())
        .chain(code)
        .chain(data.iter().copied())
        .collect()
}
