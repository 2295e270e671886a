use crate::tablebase::ignored_rules;
use crate::variant::Variant;

/// What must be said wherever the table's values of `variant` are shown, if anything.
pub fn table_caveat(variant: Variant) -> Option<String> {
    let rules = ignored_rules(variant);
    (!rules.is_empty()).then(|| format!("the table of {variant} ignores {}", rules.join(" and ")))
}
