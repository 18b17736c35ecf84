//! An icon's picture, as the `data:` address that a library stores and a handout embeds.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Every save writes all the pictures again.
pub const MOST_KILOBYTES: usize = 200;

fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

/// The address, or why these bytes cannot be a picture.
pub fn encode(bytes: &[u8]) -> Result<String, String> {
    let Some(media_type) = media_type(bytes) else {
        return Err("That is not a PNG, JPEG, GIF or WebP picture.".into());
    };
    if bytes.len() > MOST_KILOBYTES * 1000 {
        return Err(format!(
            "That picture has {} KB, and the limit is {MOST_KILOBYTES} KB. Make it smaller: 256 pixels across is plenty.",
            bytes.len().div_ceil(1000)
        ));
    }
    Ok(format!("data:{media_type};base64,{}", STANDARD.encode(bytes)))
}

/// A library may be anyone's, so what it holds is encoded afresh before it goes into a page.
pub fn checked(address: &str) -> Option<String> {
    let (_, data) = address.split_once(";base64,")?;
    encode(&STANDARD.decode(data).ok()?).ok()
}

pub fn kilobytes(address: &str) -> usize {
    (address.len() * 3 / 4).div_ceil(1000)
}
