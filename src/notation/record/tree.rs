//! A record as a tree, and how it is walked and edited.

use std::sync::OnceLock;

use indextree::{Arena, NodeEdge};

use super::ending;
use super::error::MAX_MOVES;
use super::node::{End, NodeId, Notes, Step};
use super::verdict::{Reason, Verdict};
use crate::notation::Error;
use crate::position::Game;
use crate::types::Move;

/// A game as a file keeps it: its headers, and a tree of moves with their comments and times.
///
/// The root is the start. A node's first child goes on with its line, and its other children start
/// variations. The main line is that of the first children from the root: [`Record::game`] has its
/// moves. A method that takes a [`NodeId`] panics if the node has been removed.
///
/// docs/records.md lists the formats. Reading tells them apart by their contents.
///
/// ```
/// use raion::{Color, Game, Record, Variant};
///
/// let mut game = Game::new(Variant::Shogi);
/// game.play(game.parse_move("7g7f")?)?;
/// let mut record = Record::new(game);
/// record.set_name(Color::First, "Raion");
/// record.add_comment(1, "Opens the bishop's diagonal.");
///
/// let bytes = record.to_bytes("game.kif")?;
/// let read = &Record::from_bytes(&bytes, None)?[0];
/// assert_eq!(read.game().moves(), record.game().moves());
/// assert_eq!(read.name(Color::First), "Raion");
/// assert_eq!(read.comment(1), Some("Opens the bishop's diagonal."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) headers: Vec<(String, String)>,
    /// An arena, so that no depth of variations takes any stack.
    pub(super) nodes: Arena<Node>,
    /// These two follow from the tree, and every edit keeps them so.
    main_line: Vec<NodeId>,
    pub(crate) game: Game,
    /// What [`Record::comment`] gives for each ply, once it has been asked.
    pub(super) main_comments: OnceLock<Vec<Option<String>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    step: Step,
    notes: Notes,
}

impl Record {
    /// A record without names, whose result is that of the rules, if they give one.
    pub fn new(game: Game) -> Self {
        let mut record = Self::without_end(game);
        if let Some(outcome) = record.game.outcome() {
            record.push_end(record.last(), Some(outcome.into()));
        }
        record
    }

    pub(crate) fn without_end(game: Game) -> Self {
        let mut nodes = Arena::new();
        let root = NodeId(nodes.new_node(Node { step: Step::Start, notes: Notes::default() }));
        let mut main_line = vec![root];
        for &mv in game.moves() {
            let node = Node { step: Step::Move(mv), notes: Notes::default() };
            main_line.push(NodeId(main_line[main_line.len() - 1].0.append_value(node, &mut nodes)));
        }
        Self { headers: Vec::new(), nodes, main_line, game, main_comments: OnceLock::new() }
    }

    /// The start position.
    pub fn root(&self) -> NodeId {
        self.main_line[0]
    }

    /// The root, the node after each move of the game, and then any that end it.
    ///
    /// ```
    /// use raion::{Record, Step};
    ///
    /// let record = &Record::parse("▲７六歩 △３四歩 ▲投了", None)?[0];
    /// let steps: Vec<_> = record.main_line().iter().map(|&node| record.step(node)).collect();
    /// assert!(matches!(steps[..], [Step::Start, Step::Move(_), Step::Move(_), Step::End(_)]));
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn main_line(&self) -> &[NodeId] {
        &self.main_line
    }

    /// Every node, each before its children, in the order of a KIF file.
    ///
    /// ```
    /// let text = "▲７六歩 △３四歩\n変化：2手\n△８四歩\n*Static rook.";
    /// let record = &raion::Record::parse(text, None)?[0];
    /// let comments = record.nodes().filter_map(|node| record.notes(node).comment.as_deref());
    /// assert!(comments.eq(["Static rook."]));
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.root().0.descendants(&self.nodes).map(NodeId)
    }

    /// The nodes that may follow: first that of the same line, and then each variation's.
    ///
    /// ```
    /// let record = &raion::Record::parse("▲７六歩\n変化：1手\n▲２六歩", None)?[0];
    /// let variation = record.children(record.root()).nth(1).expect("there are two first moves");
    /// assert_eq!(record.parent(variation), Some(record.root()));
    /// let game = record.game_at(variation);
    /// assert_eq!(game.format_move(game.moves()[0]), "2g2f");
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.live(node).children(&self.nodes).map(NodeId)
    }

    /// `None` for the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.live(node).parent(&self.nodes).map(NodeId)
    }

    /// What leads to a node.
    pub fn step(&self, node: NodeId) -> &Step {
        &self.nodes[self.live(node)].get().step
    }

    /// A node's comment, bookmarks and time.
    pub fn notes(&self, node: NodeId) -> &Notes {
        &self.nodes[self.live(node)].get().notes
    }

    /// The same, to change.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mut record = raion::Record::parse("▲７六歩", None)?.remove(0);
    /// let notes = record.notes_mut(record.main_line()[1]);
    /// notes.time = Some(Duration::from_secs(75));
    /// notes.bookmarks.push("opening".into());
    /// let text = String::from_utf8(record.to_bytes("game.kifu")?)?;
    /// assert!(text.ends_with("( 1:15/00:01:15)\n&opening\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        let node = self.live(node);
        self.main_comments.take();
        &mut self.nodes[node].get_mut().notes
    }

    /// The game after every move that is played on the way to a node. It is replayed from the start.
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = self.game.restarted();
        for node in self.path(node) {
            if let Step::Move(mv) = *self.step(node) {
                game.try_play(mv).expect("the move was checked when it was added");
            }
        }
        game
    }

    /// Adds a move after `parent`: as a variation, if something follows there already.
    ///
    /// ```
    /// use raion::{Game, Record, Variant};
    ///
    /// let game = Game::new(Variant::Dobutsu);
    /// let (chick, lion) = (game.parse_move("2c2b")?, game.parse_move("2d3c")?);
    /// let mut record = Record::new(game);
    /// let first = record.add_move(record.root(), chick)?;
    /// let second = record.add_move(record.root(), lion)?;
    /// assert_eq!(record.game().moves(), [chick]);
    /// assert!(record.add_move(first, lion).is_err());
    ///
    /// record.promote(second);
    /// assert_eq!(record.game().moves(), [lion]);
    /// record.remove(second);
    /// assert_eq!(record.game().moves(), [chick]);
    /// # Ok::<(), raion::Error>(())
    /// ```
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, Error> {
        if !matches!(self.step(parent), Step::Start | Step::Move(_)) {
            return Err(Error::MoveAfterEnd);
        }
        let game = if parent == self.last() { &self.game } else { &self.game_at(parent) };
        if game.moves().len() >= MAX_MOVES {
            return Err(Error::TooManyMoves);
        }
        game.position().check_move(mv)?;
        Ok(self.push(parent, Step::Move(mv)))
    }

    /// Ends a line after `parent`, with a result or as interrupted. If something follows there
    /// already, the end is a variation.
    ///
    /// ```
    /// use raion::{Color, Reason, Record, Verdict};
    ///
    /// let mut record = Record::parse("▲７六歩", None)?.remove(0);
    /// let resigned = Verdict::win(Color::First, Reason::Resignation);
    /// record.add_end(record.main_line()[1], Some(resigned))?;
    /// assert_eq!(record.verdict(), Some(resigned));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_end(&mut self, parent: NodeId, verdict: Option<Verdict>) -> Result<NodeId, Error> {
        if matches!(self.step(parent), Step::End(_)) {
            return Err(Error::MoveAfterEnd);
        }
        let position = *self.game_at(parent).position();
        Ok(self.push_end(parent, verdict.map(|verdict| ending::checked(verdict, &position))))
    }

    /// Makes the line through a node the main line. The lines that it passes become variations.
    ///
    /// A main line holds no illegal move but one that lost the game. Before any other it is
    /// interrupted, and the rest stays a variation.
    pub fn promote(&mut self, node: NodeId) {
        for node in self.path(node) {
            let first = self.parent(node).and_then(|parent| parent.0.first_child(&self.nodes));
            if let Some(first) = first.filter(|&first| first != node.0) {
                first.insert_before(node.0, &mut self.nodes);
            }
        }
        self.find_main_line();
    }

    /// Removes a node and all that follows it. Its first variation takes its place. The root itself
    /// stays.
    pub fn remove(&mut self, node: NodeId) {
        match self.parent(node) {
            Some(_) => node.0.remove_subtree(&mut self.nodes),
            None => node.0.remove_children(&mut self.nodes),
        }
        self.find_main_line();
    }

    /// The last node of the main line.
    pub(crate) fn last(&self) -> NodeId {
        self.main_line[self.main_line.len() - 1]
    }

    /// Adds a last child, whose step the caller has checked.
    pub(crate) fn push(&mut self, parent: NodeId, step: Step) -> NodeId {
        let is_main = parent == self.last();
        if let (true, Step::Move(mv)) = (is_main, &step) {
            self.game.try_play(*mv).expect("the move has been checked");
        }
        let node = Node { step, notes: Notes::default() };
        let node = NodeId(parent.0.append_value(node, &mut self.nodes));
        if is_main {
            self.main_line.push(node);
            self.main_comments.take();
        }
        node
    }

    pub(crate) fn push_end(&mut self, parent: NodeId, verdict: Option<Verdict>) -> NodeId {
        self.push(parent, Step::End(End { verdict, word: None }))
    }

    fn find_main_line(&mut self) {
        let first_child = |&node: &NodeId| self.children(node).next();
        let mut line: Vec<_> = std::iter::successors(Some(self.root()), first_child).collect();
        let is_unplayed = |&node: &NodeId| matches!(self.step(node), Step::Unplayed(_));
        if let Some(at) = line.iter().position(is_unplayed) {
            let after = line.get(at + 1).map(|&node| self.step(node));
            if !matches!(after, Some(Step::End(End { verdict: Some(verdict), .. }))
                if verdict.reason == Reason::IllegalMove)
            {
                let end = Node { step: Step::End(End::default()), notes: Notes::default() };
                line[at] = NodeId(line[at].0.insert_before_value(end, &mut self.nodes));
                line.truncate(at + 1);
            }
        }
        self.main_line = line;
        self.game = self.game_at(self.last());
        self.main_comments.take();
    }

    /// From the root to `node`.
    fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.live(node).ancestors(&self.nodes).map(NodeId).collect();
        path.reverse();
        path
    }

    fn live(&self, node: NodeId) -> indextree::NodeId {
        assert!(!node.0.is_removed(&self.nodes), "the node is not in this record");
        node.0
    }

    /// Each node as it is entered, and `None` as it is left, which together give the tree's shape.
    fn outline(&self) -> impl Iterator<Item = Option<&Node>> {
        self.root().0.traverse(&self.nodes).map(|edge| match edge {
            NodeEdge::Start(node) => Some(self.nodes[node].get()),
            NodeEdge::End(_) => None,
        })
    }
}

/// Equal records say the same, in whichever order their nodes were made.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
            && self.headers == other.headers
            && self.outline().eq(other.outline())
    }
}

impl Eq for Record {}
