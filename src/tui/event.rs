//! What the user does, as a host reports it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyCode {
    Char(char),
    F(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
}

/// Shift is in the character already, and changes no other key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    None,
    Ctrl,
    Alt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub code: KeyCode,
    pub modifier: Modifier,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Key(Key),
    Paste(String),
    /// With the left button, at this column and row.
    Click(u16, u16),
    WheelUp,
    WheelDown,
    /// To this width and height.
    Resize(u16, u16),
    FocusGained,
}
