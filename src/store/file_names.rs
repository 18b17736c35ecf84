//! Names as the names of files.

/// Windows keeps these names for devices.
pub fn is_device_name(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_port = name.len() == 4 && (lower.starts_with("com") || lower.starts_with("lpt"));
    is_port || ["con", "prn", "aux", "nul"].contains(&lower.as_str())
}

/// A file name that is safe on every system, and differs for different names.
pub fn escape(name: &str) -> String {
    let mut escaped = String::new();
    for (position, c) in name.char_indices() {
        let is_first = position == 0;
        let is_safe = match c {
            '-' => !is_first,
            ' ' => !is_first && position + 1 < name.len(),
            _ => (c.is_alphanumeric() || c == '_') && !(is_first && is_device_name(name)),
        };
        if is_safe {
            escaped.push(c);
        } else {
            escaped.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    if escaped.len() > 100 {
        escaped.truncate(escaped.floor_char_boundary(90));
        escaped += &format!("~{:08x}", crc32fast::hash(name.as_bytes()));
    }
    escaped
}
