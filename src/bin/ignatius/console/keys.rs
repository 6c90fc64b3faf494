//! Asking a question that one key answers.
//!
//! Only a key that is pressed while the question is on the screen counts. What was typed before
//! it, a paste, and the bytes of a key such as Ctrl+Up are dropped.

use super::streams;
use crate::sys;
use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::{ExecutableCommand, terminal};
use std::io::{self, IsTerminal};
use std::time::Duration;

/// Keys that follow each other within this time were pasted, and not pressed.
const PASTE_GAP: Duration = Duration::from_millis(30);

/// Somebody who was typing has stopped when no key has come for this long.
const TYPING_GAP: Duration = Duration::from_millis(400);

pub enum Reply {
    Letter(char),
    /// Ctrl-C or Ctrl-D was pressed, or the terminal is gone.
    Quit,
    /// The program was suspended, so the screen may show anything by now.
    Resumed,
}

/// Prints `question` as a line, and waits until one of `letters` is pressed.
pub fn ask(question: &str, letters: &str) -> Result<Reply> {
    let raw_mode = RawMode::enter().context("cannot read keys from the terminal")?;
    drop_waiting_keys();
    streams::print_or_stop(&format!("{question}\r\n"))?;
    while io::stdin().is_terminal() {
        let key = match next_key(TYPING_GAP) {
            Ok(Some(key)) => key,
            Ok(None) => continue,
            Err(_) => break,
        };
        if !is_text(key) {
            match key.code.as_char().filter(|_| key.modifiers == KeyModifiers::CONTROL) {
                Some('c' | 'd') => break,
                Some('z') => {
                    drop(raw_mode);
                    sys::signals::suspend();
                    return Ok(Reply::Resumed);
                }
                _ => continue,
            }
        }
        // Not every terminal says where a paste begins and ends.
        let is_pasted = drop_waiting_keys();
        if let Some(letter) = key.code.as_char()
            && letters.contains(letter)
            && !is_pasted
        {
            return Ok(Reply::Letter(letter));
        }
    }
    Ok(Reply::Quit)
}

fn is_text(key: KeyEvent) -> bool {
    let is_plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
    // In raw mode, a line feed arrives as Ctrl-J.
    let is_line_feed = key == KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL);
    let gives_text = matches!(key.code, KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab);
    (is_plain && gives_text) || is_line_feed
}

/// Reads until the keyboard is quiet, and says whether any key came.
fn drop_waiting_keys() -> bool {
    let has_key = |patience| next_key(patience).is_ok_and(|key| key.is_some());
    if !has_key(PASTE_GAP) {
        return false;
    }
    while has_key(TYPING_GAP) {}
    true
}

/// Gives `None` if nothing at all arrives within `patience`.
fn next_key(patience: Duration) -> io::Result<Option<KeyEvent>> {
    while event::poll(patience)? {
        if let Event::Key(key) = event::read()?
            && key.is_press()
        {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// Until this is dropped, the terminal gives each key at once and does not show it.
struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Self> {
        sys::wait_if_ending();
        terminal::enable_raw_mode()?;
        // An old Windows console cannot mark a paste.
        let _ = io::stdout().execute(event::EnableBracketedPaste);
        Ok(Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Puts the terminal back as it was before the question. That fails only if it is gone.
pub fn restore_terminal() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        let _ = terminal::disable_raw_mode();
        let _ = io::stdout().execute(event::DisableBracketedPaste);
    }
}
