//! What JavaScript calls. `src/web/engine/instance.ts` has the same list.
//!
//! An instance is an engine after `start`, or a solver in `solve`.

use std::cell::{OnceCell, RefCell};
use std::sync::{Arc, LazyLock};

use super::host::{NEW_INSTANCE, WebHost};
use super::imports::{self, Bytes};
use super::questions::{self, Context};
use crate::dialogue::Dialogue;
use crate::engine::tables::{Cache, Tables};
use crate::host::Work;
use crate::notation::Variants;
use crate::solver::{Cost, Workers};
use crate::tablebase::TableId;
use crate::tutor::Tutor;

/// Each cell is used by one coroutine at a time, which JavaScript sees to.
struct State {
    dialogue: RefCell<Dialogue>,
    tutor: RefCell<Tutor>,
    tables: Tables,
    /// A copy of the dialogue's games, since a question may come while that is suspended.
    loaded: RefCell<Variants>,
    /// The tables that JavaScript knows to be ready.
    announced: RefCell<Vec<TableId>>,
}

thread_local! {
    static STATE: OnceCell<&'static State> = const { OnceCell::new() };
}

static SOLVER: LazyLock<Workers> = LazyLock::new(|| {
    let mut workers = Workers::new(Arc::new(WebHost), None);
    workers.stash = Some(imports::stash);
    workers
});

fn state() -> &'static State {
    STATE.with(|state| *state.get().expect("the engine has been started"))
}

/// Memory for a coroutine, which JavaScript keeps and uses again.
#[unsafe(no_mangle)]
extern "C" fn new_stack(bytes: usize) -> *mut u128 {
    Box::leak(Box::<[u128]>::new_uninit_slice(bytes / size_of::<u128>())).as_mut_ptr().cast()
}

/// False if `variant` is the name of no game.
#[unsafe(no_mangle)]
extern "C" fn start(variant: u32) -> bool {
    std::panic::set_hook(Box::new(|panic| imports::complain(&panic.to_string())));
    let Ok(variant) = Bytes::new(variant).map(|name| name.into_text().parse()).transpose() else {
        return false;
    };
    let dialogue = Dialogue::with_host(Arc::new(WebHost), variant);
    dialogue.engine().tables().delegate_solving(NEW_INSTANCE);
    let state = State {
        tutor: Tutor::beside(dialogue.engine()).into(),
        tables: dialogue.engine().tables().clone(),
        dialogue: dialogue.into(),
        loaded: RefCell::default(),
        announced: RefCell::default(),
    };
    STATE.with(|cell| cell.set(Box::leak(Box::new(state))).is_ok())
}

/// Takes the client's commands, and gives all that there is to say. False after `quit`.
#[unsafe(no_mangle)]
extern "C" fn exchange() -> bool {
    let State { dialogue, tables, loaded, announced, .. } = state();
    let mut dialogue = dialogue.borrow_mut();
    while dialogue.wants_input()
        && let Some(command) = imports::next_command()
    {
        dialogue.send(&command.into_text());
        if !dialogue.is_open() {
            return false;
        }
        loaded.replace(dialogue.variants().clone());
        say_all(&mut dialogue);
    }
    say_all(&mut dialogue);
    let known = announced.replace(tables.ready());
    for id in announced.borrow().iter().filter(|id| !known.contains(id)) {
        imports::table_ready(id.variant.name());
    }
    true
}

fn say_all(dialogue: &mut Dialogue) {
    while let Some(line) = dialogue.next_line() {
        imports::say(&line);
    }
}

/// # Safety
///
/// `work` is from [`imports::spawn`], and is run once.
#[unsafe(no_mangle)]
unsafe extern "C" fn run(work: *mut Work<'static>) {
    // SAFETY: the caller hands back the box.
    unsafe { Box::from_raw(work)() }
}

#[unsafe(no_mangle)]
extern "C" fn ask(question: u32) {
    let question = Bytes::new(question).map(Bytes::into_text).unwrap_or_default();
    let State { tutor, tables, loaded, .. } = state();
    let loaded = &loaded.borrow().clone();
    imports::answer(&questions::answer(&question, Context { loaded, tables, tutor }));
}

/// `table` is a [`TableId`] in JSON. False if there was no memory to solve it.
#[unsafe(no_mangle)]
extern "C" fn solve(table: u32) -> bool {
    let json = Bytes::new(table).map(Bytes::into_text).unwrap_or_default();
    let id = serde_json::from_str(&json).expect("an engine has asked for this table");
    // Each time the memory grows, JavaScript collects its garbage. So it grows once.
    let mut room = Vec::<u8>::new();
    let _ = room.try_reserve(Cost::of(id).memory_within(SOLVER.free_memory()) as usize);
    drop(std::hint::black_box(room));
    Cache::new(Arc::new(WebHost)).build(id, &SOLVER, |_| ()).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn solved_percent() -> u8 {
    SOLVER.percent()
}
