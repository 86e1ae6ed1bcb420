//! The game of [`flipdeck_app::play`] in the terminal.
//!
//! | module | job |
//! |---|---|
//! | [`view`] | what a state looks like |
//! | [`controls`] | what keys and clicks mean |
//! | [`worker`] | the slow work |
//! | [`terminal`] | raw mode, and the way back from it |

mod controls;
pub(crate) mod terminal;
mod view;
mod worker;

use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{self, Event};
use flipdeck_app::play::{Action, Report, State, Tools};
use ratatui::layout::Rect;

use self::terminal::Terminal;
use self::view::Screen;
use self::worker::Worker;
use crate::failure::Status;
use crate::signals;

const REPLAY_STEP: Duration = Duration::from_millis(900);
/// An answer that comes sooner than this is drawn with the move, so that "thinking" does not flicker.
const PATIENCE: Duration = Duration::from_millis(40);

enum Message {
    Input(io::Result<Event>),
    Report(Report),
    Signal,
}

/// Plays until the player quits.
pub(crate) fn run(state: &mut State, tools: Tools) -> io::Result<Status> {
    let (sender, inbox) = channel();
    let (stops, reports) = (sender.clone(), sender.clone());
    signals::on_stop(move || _ = stops.send(Message::Signal))?;
    let mut worker = Worker::start(tools, move |report| _ = reports.send(Message::Report(report)))?;
    let mut terminal = Terminal::take()?;
    read_input(sender)?;

    let (has_colour, mut area) = (terminal::wants_colour(), Rect::ZERO);
    let (mut changed, mut next_step) = (Some(Instant::now()), None);
    loop {
        let job = state.job();
        let next_draw = changed.map(|since| if job.is_some() { since + PATIENCE } else { since });
        worker.want(job);
        let now = Instant::now();
        if next_draw.is_some_and(|time| time <= now) {
            terminal.draw(|frame| {
                area = frame.area();
                Screen::new(state, area).draw(frame.buffer_mut(), has_colour);
            })?;
            changed = None;
            continue;
        }
        next_step = state.is_animated().then(|| next_step.unwrap_or(now + REPLAY_STEP));
        if next_step.take_if(|time| *time <= now).is_some() {
            state.tick();
            changed = Some(now);
            continue;
        }
        let wait = next_draw.into_iter().chain(next_step).min().map_or(Duration::MAX, |time| time - now);
        match inbox.recv_timeout(wait) {
            Err(_) => continue,
            Ok(Message::Signal) => return Ok(Status::Interrupted),
            Ok(Message::Report(report)) => state.receive(report),
            Ok(Message::Input(event)) => match event? {
                event if controls::is_interrupt(&event) => return Ok(Status::Interrupted),
                event if controls::is_redraw(&event) => terminal.wipe()?,
                event => match controls::action(&event, state, area) {
                    Some(Action::Quit) => return Ok(Status::Answered),
                    Some(action) => state.act(action),
                    None => continue,
                },
            },
        }
        changed.get_or_insert_with(Instant::now);
    }
}

/// Reading has its own thread, which ends with the process, because on a terminal that was closed it may never
/// return.
fn read_input(sender: Sender<Message>) -> io::Result<()> {
    let read = move || while sender.send(Message::Input(event::read())).is_ok() {};
    thread::Builder::new().spawn(read).map(drop)
}
