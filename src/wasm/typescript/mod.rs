//! The JSON's types in TypeScript. `npm --prefix src/web run types` writes them.

use std::collections::BTreeMap;

use serde_json::json;
use ts_rs::{Config, TS, TypeVisitor};

use super::answers::{JudgementJson, PositionJson};
use super::handicaps::HandicapJson;
use super::puzzle::PuzzleJson;
use super::records::{RecordFileJson, RecordJson};
use super::table::TableJson;
use super::variant::{DefinitionFileJson, VariantJson};
use crate::notation::json::SetupJson;
use crate::notation::json::review::{Frame, ReviewPage};
use crate::notation::record::Reason;
use crate::tutor::mark::Mark;

/// The text of `src/web/engine/json.generated.ts`.
pub fn typescript_types() -> String {
    let reasons = json!(Reason::all().map(|reason| reason.to_string()).collect::<Vec<_>>());
    let [mistake, blunder] = [Mark::Mistake, Mark::Blunder].map(Mark::symbol);
    let mut declarations = Declarations::default();
    declarations.visit::<DefinitionFileJson>();
    declarations.visit::<Frame>();
    declarations.visit::<HandicapJson>();
    declarations.visit::<JudgementJson>();
    declarations.visit::<PositionJson>();
    declarations.visit::<PuzzleJson>();
    declarations.visit::<RecordFileJson>();
    declarations.visit::<RecordJson>();
    declarations.visit::<ReviewPage>();
    declarations.visit::<SetupJson>();
    declarations.visit::<TableJson>();
    declarations.visit::<VariantJson>();
    let types: String = declarations.0.into_values().collect();
    format!(
        r#"// Generated from the Rust by `npm --prefix src/web run types`. Do not edit.

export const REASONS = {reasons:#} as const;

/** With a false claim, the record claims that end, and its last position does not show it. */
export type Reason = (typeof REASONS)[number];

export type Mark = "{mistake}" | "{blunder}";
{types}"#
    )
}

/// By name: each type that is visited, and all that it refers to.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let config = Config::new().with_large_int("number");
        // Numbers, arrays and the like have no path, and need no declaration.
        if T::output_path().is_some() {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            if self.0.insert(T::ident(&config), text.replace(" \n", "\n")).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}
