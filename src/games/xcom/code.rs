//! The codes of findings that only XCOM configs have.

use crate::model::finding::codes;

codes! {
    LEGACY_ENTRY Warning "legacy-entry" "An entry in the mod's older form, which discards the ability's costs, charges and cooldown.";
    LEGACY_VALUE Warning "legacy-value" "A value that the older form ignores, or cuts down to its limit.";
    KEY_OF_ANOTHER_CLASS Warning "key-of-another-class" "A key that the named class does not have, going by the SDK.";
    NO_PACKAGE Warning "no-package" "A `TargetingMethod` without the package of its class.";
    NOT_GIVEN Note "not-given" "A new ability that no entry of the file gives to anybody.";
    COST_MODE_REMOVE Warning "cost-mode-remove" "`CostMode=eACEM_Remove`, which removes nothing.";
    UNQUOTED_STRING Warning "unquoted-string" "A string without its quotes.";
    EFFECT_CLASS Note "effect-class" "Conditions that count only in one effect class or its subclasses.";
    NO_CLASS Note "no-class" "A block without `Class`, which can only edit what the ability has.";
    WRONG_FAMILY Warning "wrong-family" "A class that cannot stand there, such as an effect among the costs.";
    UNKNOWN_CLASS Warning "unknown-class" "A class that the SDK does not have, or has in another package.";
    UNKNOWN_ABILITY Warning "unknown-ability" "An ability that neither the SDK nor the file has, or a name with spaces.";
    EDITED_TWICE Warning "edited-twice" "Two elements with one class, slot and selector, which edit one object.";
    WIPES_EARLIER Warning "wipes-earlier" "An element that replaces all, after others that it thereby undoes.";
    IGNORED_KEY Note "ignored-key" "A key that has no effect beside another, or that no class reads.";
    UNSAFE_TEXT Warning "unsafe-text" "A comma, a quote or a parenthesis in a name or a description.";
    INCOMPLETE_ABILITY Warning "incomplete-ability" "A blank ability without a target style, a trigger or a to-hit calculation.";
    WRONG_FILE Warning "wrong-file" "A setting in a file where the mod does not look for it.";
    NOT_ASCII Warning "not-ascii" "Text beyond ASCII in a file that is not UTF-16.";
    BYTE_ORDER_MARK Note "byte-order-mark" "A UTF-8 byte order mark, whose effect on the game is unknown.";
}
