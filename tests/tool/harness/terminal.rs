//! The program in a pseudo-terminal, with a test at the keyboard.

use super::{Scratch, eventually};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fmt::Display;
use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 80;

pub struct Terminal {
    pub child: Child,
    keyboard: File,
    /// The program's end, which is kept to read its settings.
    device: File,
    /// What was printed, and not yet waited for.
    unread: Arc<Mutex<Vec<u8>>>,
}

impl Scratch {
    pub fn in_terminal(&self, arguments: &str) -> Terminal {
        Terminal::start(self.command(arguments), "")
    }
}

impl Terminal {
    /// Starts `command` in a terminal in which something has been typed already.
    pub fn start(mut command: Command, typed_ahead: &str) -> Self {
        let mut keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let name = ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY;
        let device = File::from(rustix::fs::open(name, flags, rustix::fs::Mode::empty()).unwrap());
        let size =
            Winsize { ws_row: ROWS as u16, ws_col: COLUMNS as u16, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&device, size).unwrap();

        keyboard.write_all(typed_ahead.as_bytes()).unwrap();
        let stream = || device.try_clone().unwrap();
        command.env("TERM", "xterm").stdin(stream()).stdout(stream()).stderr(stream());
        let child = command.spawn().unwrap();

        let unread = Arc::new(Mutex::new(Vec::new()));
        let printed = Arc::clone(&unread);
        let mut screen = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(len @ 1..) = screen.read(&mut buffer) {
                printed.lock().unwrap().extend(&buffer[..len]);
            }
        });
        Self { child, keyboard, device, unread }
    }

    /// Waits for `text`, and gives all that was printed up to its end, without colours.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let mut seen = String::new();
        eventually(|| {
            let mut unread = self.unread.lock().unwrap();
            let Some(start) = unread.windows(text.len()).position(|it| it == text.as_bytes())
            else {
                return false;
            };
            seen = String::from_utf8(unread.drain(..start + text.len()).collect()).unwrap();
            true
        });
        anstream::adapter::strip_str(&seen).to_string().replace('\r', "")
    }

    /// Whether it shows what is typed and waits for whole lines, as a shell expects.
    pub fn is_sound(&self) -> bool {
        tcgetattr(&self.device).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }

    /// Presses a key, or sends any other text.
    pub fn press(&mut self, keys: impl Display) {
        self.keyboard.write_all(keys.to_string().as_bytes()).unwrap();
    }

    /// Types a line, and presses Enter.
    pub fn answer(&mut self, line: impl Display) {
        self.press(format!("{line}\r"));
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
