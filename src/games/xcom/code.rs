//! The codes of findings that only XCOM configs have.

use crate::model::finding::codes;

codes! {
    LEGACY_ENTRY Warning "legacy-entry" "An entry in the mod's older form, which discards the ability's costs, charges and cooldown.";
    COST_MODE_REMOVE Warning "cost-mode-remove" "`CostMode=eACEM_Remove`, which removes nothing.";
    UNQUOTED_STRING Warning "unquoted-string" "A string without its quotes.";
    EFFECT_CLASS Note "effect-class" "Conditions that count only in one effect class or its subclasses.";
    BYTE_ORDER_MARK Note "byte-order-mark" "A UTF-8 byte order mark, whose effect on the game is unknown.";
}
