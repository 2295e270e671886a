//! What each command does.

use std::io;

use unicode_normalization::UnicodeNormalization;

use super::command::Verb;
use super::records::{self, Source};
use super::{Done, Sitting, emphasise, save, say};
use crate::engine::Decision;
use crate::notation::printable;
use crate::notation::record::{Reason, RecordFile, Verdict};
use crate::play::words::{caveat, describe_move, describe_value};
use crate::play::{Adviser, Effort, PlayError, Review, rules};
use crate::types::{Move, Score};

impl Sitting<'_> {
    pub(super) fn obey(&mut self, verb: Verb, argument: &str) -> Done {
        match verb {
            Verb::Save => self.save(argument),
            Verb::Load => self.load(argument),
            Verb::Level => self.set_level(argument),
            Verb::Coach => self.switch_coach(argument),
            Verb::Help => self.help(),
            _ if !argument.is_empty() => say("Type that command alone."),
            Verb::Moves | Verb::Hint | Verb::Resign | Verb::Declare if self.is_over() => {
                self.say_game_is_over()
            }
            Verb::Moves => self.list_moves(),
            Verb::Hint => self.hint(),
            Verb::Undo | Verb::Resign | Verb::Declare if self.puzzle.is_some() => {
                say("This is a puzzle. Type hint, puzzle for another, or new for a game.")
            }
            Verb::Undo => self.undo(),
            Verb::Puzzle => self.set_puzzle(),
            Verb::Board => self.show().and_then(|()| say(format!("SFEN: {}", self.game.sfen()))),
            Verb::Rules => say(rules::rules(self.game.variant(), self.look)),
            Verb::Review => {
                let record = self.record();
                say(Review::new(self.adviser, &record, Effort::default())?
                    .to_text(self.look.style, emphasise))
            }
            Verb::Resign => self.end(Verdict::win(!self.person(), Reason::Resignation)),
            Verb::Declare if self.game.position().can_declare() => {
                self.end(Verdict::win(self.person(), Reason::Declaration))
            }
            Verb::Declare => say("You cannot declare a win here. Type rules to see how to win."),
            Verb::New => self.start_again(),
            Verb::Quit => Ok(()),
        }
    }

    fn help(&self) -> Done {
        say(self.how_to_move())?;
        let rules = self.game.variant().rules();
        let drop =
            if rules.has_drops() { " A drop is the piece's letter, * and a square." } else { "" };
        say(format!("A move is two squares, from and to.{drop}"))?;
        say("Japanese notation works too, with any kind of digits.")?;
        if rules.has_drops() && rules.drops.with_either_face {
            say("To drop a piece with its other face up, put + before the letter.")?;
        }
        self.commands().try_for_each(|(usage, help)| say(format!("  {usage:10} {help}")))
    }

    fn list_moves(&self) -> Done {
        const MOVES_PER_LINE: usize = 12;
        let (game, position) = (&self.game, self.game.position());
        if let Some(moves) = self.adviser.exact_moves(game)? {
            caveat(game.variant()).map_or(Ok(()), say)?;
            return moves.into_iter().try_for_each(|(mv, value)| {
                let (text, words) = (self.text(mv), describe_move(position, mv));
                let (score, meaning) = (value.to_string(), describe_value(value));
                say(format!("  {text:5} {score:>5}  {meaning:18}  {words}"))
            });
        }
        let mut moves = game.legal_moves();
        moves.sort_by_cached_key(|&mv| (position.mover(mv).kind(), game.format_move(mv)));
        for of_kind in moves.chunk_by(|&one, &other| position.mover(one) == position.mover(other)) {
            say(format!("{}:", position.names().piece(position.mover(of_kind[0]).kind())))?;
            for line in of_kind.chunks(MOVES_PER_LINE) {
                let texts: Vec<_> = line.iter().map(|&mv| self.text(mv)).collect();
                say(format!("  {}", texts.join(" ")))?;
            }
        }
        Ok(())
    }

    fn hint(&mut self) -> Done {
        if let Some(&key) = self.puzzle.as_ref().and_then(|puzzle| puzzle.solution.first()) {
            return say(self.suggestion(key));
        }
        let limits = self.limits();
        let analysis = self.adviser.search(&self.game, Adviser::FULL_STRENGTH, &limits)?;
        let mv = match analysis.decision {
            Decision::Play(mv) => mv,
            Decision::Declare => return say("Type declare, and you win."),
            Decision::Resign => return say("No move can save this game."),
        };
        let promise = match analysis.lines.first().map(|line| line.score) {
            Some(value @ (Score::Win(_) | Score::ENDLESS_WIN | Score::Draw)) => {
                format!(" It {}.", describe_value(value))
            }
            _ => String::new(),
        };
        say(self.suggestion(mv) + &promise)?;
        let is_exact = !promise.is_empty() && self.adviser.prepare_table(self.game.position());
        caveat(self.game.variant()).filter(|_| is_exact).map_or(Ok(()), say)
    }

    fn suggestion(&self, mv: Move) -> String {
        format!("Try {} ({}).", self.text(mv), describe_move(self.game.position(), mv))
    }

    /// Goes back to the person's last decision.
    fn undo(&mut self) -> Done {
        let resumed = self.off_board.take().is_some() && self.game.turn() == self.person();
        let plies = if self.game.turn() == self.person() { 2 } else { 1 };
        if resumed {
            say("The game goes on.")?;
        } else if self.game.moves().len() < plies {
            say("You have no move to take back.")?;
            return if self.game.turn() == self.person() { Ok(()) } else { self.answer() };
        } else if let Some(mv) = (0..plies).filter_map(|_| self.game.undo()).last() {
            say(format!("You take back {}.", self.text(mv)))?;
        }
        self.show()
    }

    fn end(&mut self, verdict: Verdict) -> Done {
        self.off_board = Some(verdict);
        self.announce(verdict)
    }

    fn start_again(&mut self) -> Done {
        if !self.may_leave_game()? {
            return Ok(());
        }
        (self.game, self.off_board, self.puzzle) = (self.start.clone(), None, None);
        (self.look.viewer, self.source) = (self.side, None);
        self.begin()
    }

    pub(super) fn may_leave_game(&mut self) -> Result<bool, PlayError> {
        let is_under_way = self.puzzle.is_none() && !self.is_over() && self.game.moves().len() > 1;
        let may_leave = !is_under_way || self.confirm("Leave this game unfinished?")?;
        if !may_leave {
            say("The game goes on.")?;
        }
        Ok(may_leave)
    }

    fn set_level(&mut self, typed: &str) -> Done {
        let strongest = Adviser::FULL_STRENGTH;
        match typed.nfkc().collect::<String>().parse() {
            Ok(level) if level <= strongest => self.level = level,
            _ if typed.is_empty() => {}
            _ => return say(format!("Give a level from 0 to {strongest}, like this: level 5")),
        }
        say(format!("Raion plays at level {} of {strongest}.", self.level))
    }

    /// The person takes the side that is to move, as when the game was saved.
    fn load(&mut self, typed: &str) -> Done {
        if typed.is_empty() || typed == "-" {
            return say("Name the file, like this: load game.kif");
        }
        let path = save::path_from(typed);
        let loaded = match (self.load)(&path) {
            Ok(loaded) => loaded,
            Err(fault) => return say(format!("Cannot load {fault}.")),
        };
        if !self.may_leave_game()? {
            return Ok(());
        }
        if loaded.has_more() {
            say("The file holds several games, and this is the first.")?;
        }
        let (game, verdict) = (loaded.record.game().clone(), loaded.record.verdict());
        self.source = Some(Source::new(loaded.record, &path));
        if verdict.is_none() {
            self.side = game.turn();
        }
        self.off_board = verdict.filter(|&it| game.outcome().map(Verdict::from) != Some(it));
        (self.start, self.game) = (game.restarted(), game);
        (self.look.viewer, self.puzzle) = (self.side, None);
        self.welcome()?;
        self.begin()
    }

    fn save(&mut self, typed: &str) -> Done {
        if typed.is_empty() {
            return say("Give the file a name, like this: save game.kif");
        }
        let path = save::path_from(typed);
        let name = printable(&path.to_string_lossy());
        let (games, question) = self.games_for(&path);
        let bytes = match RecordFile::new(&games, &path) {
            Ok(RecordFile { bytes, omissions }) => {
                if let Some(lost) = records::list(&omissions) {
                    say(format!("The format of {name} cannot hold {lost}."))?;
                }
                bytes
            }
            Err(fault) => return say(format!("Cannot save {name}: {fault}.")),
        };
        let saved = match save::create(&self.guard, &path, &bytes) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                if !self.confirm(&format!("{name} {question}"))? {
                    return say("Not saved.");
                }
                save::replace(&self.guard, &path, &bytes)
            }
            created => created,
        };
        match saved {
            Ok(()) => say(format!("Saved {name}.")),
            Err(error) => say(format!("Cannot save {name}: {error}.")),
        }
    }

    /// Anything but a yes is a no.
    pub(super) fn confirm(&mut self, question: &str) -> Result<bool, PlayError> {
        let answer = self.input.read(&format!("{question} [y/N] "), Vec::new())?;
        Ok(answer.is_some_and(|answer| matches!(answer.to_lowercase().as_str(), "y" | "yes")))
    }
}
