//! A save's outer layout: the magic number, a version, the lengths of the two parts, the parts, and a CRC-32 of all that.

use super::error::SaveError;

const MAGIC: &[u8; 8] = b"RINGSAV\0";
/// Raise it only for a change that older releases must not pass over, and go on reading the earlier ones.
const VERSION: u32 = 1;

pub fn seal(durable: &[u8], exact: &[u8]) -> Vec<u8> {
    let [durable_length, exact_length] = [durable, exact].map(|part| (part.len() as u64).to_le_bytes());
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &durable_length, &exact_length, durable, exact].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The durable part, and the exact state.
pub fn unseal(bytes: &[u8]) -> Result<(&[u8], &[u8]), SaveError> {
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(SaveError::Foreign);
    }
    let split = || {
        let (version, rest) = bytes.get(MAGIC.len()..)?.split_first_chunk()?;
        let (durable_length, rest) = rest.split_first_chunk()?;
        let (exact_length, rest) = rest.split_first_chunk()?;
        let (durable, rest) = rest.split_at_checked(u64::from_le_bytes(*durable_length).try_into().ok()?)?;
        let (exact, rest) = rest.split_at_checked(u64::from_le_bytes(*exact_length).try_into().ok()?)?;
        Some((u32::from_le_bytes(*version), durable, exact, rest.split_first_chunk()?))
    };
    let (version, durable, exact, (sum, surplus)) = split().ok_or(SaveError::Cut(bytes.len()))?;
    if !surplus.is_empty() {
        return Err(SaveError::damaged(format_args!("{} bytes follow its end", surplus.len())));
    }
    if crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != u32::from_le_bytes(*sum) {
        return Err(SaveError::damaged("its checksum is wrong"));
    }
    if version > VERSION { Err(SaveError::Newer(version)) } else { Ok((durable, exact)) }
}
