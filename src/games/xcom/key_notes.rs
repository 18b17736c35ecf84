//! What the schema does not tell: which of the game's classes has a key, and what the common keys mean.
//!
//! The classes are those that the game's own abilities use most. They are offered, but never used to judge.

/// For each struct its classes, the likeliest first, with the keys that are particular to each.
pub const CLASSES: &[(&str, &str, &str)] = &[
    (
        "CostEdit",
        "X2AbilityCost_ActionPoints",
        "NumPoints ConsumeAllPoints MoveCost AddWeaponTypicalCost AllowedTypes \
        DoNotConsumeAllEffects DoNotConsumeAllSoldierAbilities",
    ),
    (
        "CostEdit",
        "X2AbilityCost_Ammo",
        "NumAmmo UseLoadedAmmo ConsumeAllAmmo ReturnChargesError",
    ),
    (
        "CostEdit",
        "X2AbilityCost_Charges",
        "NumCharges OnlyOnHit SharedAbilityCharges AlsoExpendChargesOnSharedBondmateAbility",
    ),
    (
        "CostEdit",
        "X2AbilityCost_Focus",
        "FocusAmount ConsumeAllFocus GhostOnlyCost",
    ),
    (
        "CostEdit",
        "X2AbilityCost_ReserveActionPoints",
        "NumPoints AllowedTypes",
    ),
    ("CooldownEdit", "X2AbilityCooldown", ""),
    ("CooldownEdit", "X2AbilityCooldown_LocalAndGlobal", "NumGlobalTurns"),
    (
        "CooldownEdit",
        "X2AbilityCooldown_PerPlayerType",
        "NumGlobalTurns NumTurnsForAI",
    ),
    ("ChargesEdit", "X2AbilityCharges", ""),
    ("ChargesEdit", "X2AbilityCharges_GremlinHeal", "Stabilize"),
    (
        "ConditionEdit",
        "X2Condition_UnitProperty",
        "ExcludeSoldierClasses RequireSoldierClasses BeingCarriedBySource \
        CanBeCarried ExcludeAdvent ExcludeAlien ExcludeAlive ExcludeCivilian ExcludeConcealed ExcludeCosmetic ExcludeDead \
        ExcludeDeadFromSpecialDeath ExcludeFriendlyToSource ExcludeFullHealth ExcludeHostileToSource ExcludeImpaired \
        ExcludeInStasis ExcludeLargeUnits ExcludeNoCover ExcludeNoCoverToSource ExcludeNonCivilian \
        ExcludeNonHumanoidAliens ExcludeNonPsionic ExcludeOrganic ExcludePanicked ExcludePsionic ExcludeRobotic \
        ExcludeSquadmates ExcludeStunned ExcludeTurret ExcludeUnableToAct ExcludeUnrevealedAI FailOnNonUnits \
        HasClearanceToMaxZ ImpairedIgnoresStuns IncludeWeakAgainstTechLikeRobot IsAdvent IsBleedingOut IsConcealed \
        IsImpaired IsOutdoors IsPlayerControlled IsSuperConcealed RequireSquadmates RequireUnitSelectedFromHQ \
        RequireWithinMinRange RequireWithinRange TreatMindControlledSquadmateAsHostile WithinMinRange WithinRange",
    ),
    (
        "ConditionEdit",
        "X2Condition_Visibility",
        "TargetCover ActAsSquadsight AllowSquadsight CannotPeek \
        DisablePeeksOnMovement ExcludeGameplayVisible RequireBasicVisibility RequireGameplayVisible RequireLOS \
        RequireNotMatchCoverType",
    ),
    (
        "ConditionEdit",
        "X2Condition_UnitEffects",
        "ExcludeEffects RequireEffects",
    ),
    (
        "ConditionEdit",
        "X2Condition_UnitEffectsWithAbilitySource",
        "ExcludeEffects RequireEffects",
    ),
    ("ConditionEdit", "X2Condition_UnitValue", "CheckValues"),
    ("ConditionEdit", "X2Condition_UnitStatCheck", "CheckStats"),
    (
        "ConditionEdit",
        "X2Condition_AbilityProperty",
        "OwnerHasSoldierAbilities TargetMustBeInValidTiles",
    ),
    ("ConditionEdit", "X2Condition_UnitType", "ExcludeTypes IncludeTypes"),
    (
        "ConditionEdit",
        "X2Condition_GameplayTag",
        "RequiredGameplayTag DisallowGameplayTag",
    ),
    (
        "ConditionEdit",
        "X2Condition_Bondmate",
        "RequiresAdjacency SkipCheckWithSource MaxBondLevel MinBondLevel",
    ),
    (
        "ConditionEdit",
        "X2Condition_BattleState",
        "IncludeTheLostInEngagedCount MaxEngagedEnemies MinEngagedEnemies",
    ),
    (
        "EffectEdit",
        "X2Effect_ApplyWeaponDamage",
        "WeaponDamageValue AllowFreeKill BypassShields BypassSustainEffects \
        ExplosiveDamage IgnoreArmor IgnoreBaseDamage EnvironmentalDamageAmount DamageTag",
    ),
    (
        "EffectEdit",
        "X2Effect_Persistent",
        "NumTurns InfiniteDuration EffectName DisplayInUI FriendlyName FriendlyDescription IconImage",
    ),
    (
        "EffectEdit",
        "X2Effect_PersistentStatChange",
        "StatChange NumTurns InfiniteDuration EffectName DisplayInUI FriendlyName \
        FriendlyDescription IconImage",
    ),
    ("EffectEdit", "X2Effect_Burning", "NumTurns"),
    (
        "EffectEdit",
        "X2Effect_RemoveEffects",
        "EffectNamesToRemove CheckSource Cleanse",
    ),
    (
        "EffectEdit",
        "X2Effect_SetUnitValue",
        "CleanupType NewValueToSet UnitName",
    ),
    (
        "EffectEdit",
        "X2Effect_DamageImmunity",
        "ImmuneTypes RemoveAfterAttackCount",
    ),
    (
        "EffectEdit",
        "X2Effect_GrantActionPoints",
        "ApplyOnlyWhenOut SelectUnit NumActionPoints PointType",
    ),
    (
        "EffectEdit",
        "X2Effect_Knockback",
        "KnockbackDestroysNonFragile OnlyOnDeath KnockbackDistance",
    ),
    (
        "EffectEdit",
        "X2Effect_ToHitModifier",
        "ToHitConditions ApplyAsTarget EffectHitModifiers",
    ),
    (
        "EffectEdit",
        "X2Effect_ConditionalDamageModifier",
        "ApplyDamageModConditions",
    ),
    ("EffectEdit", "X2Effect_LethalWeaponDamage", "LethalDamageConditions"),
    (
        "ToHitCalcEdit",
        "X2AbilityToHitCalc_StandardAim",
        "AllowCrit GuaranteedHit HitsAreCrits IgnoreCoverBonus IndirectFire \
        MeleeAttack ReactionFire FinalMultiplier BuiltInCritMod BuiltInHitMod",
    ),
    (
        "ToHitCalcEdit",
        "X2AbilityToHitCalc_StandardMelee",
        "GuaranteedHit ReactionFire BuiltInCritMod BuiltInHitMod",
    ),
    ("ToHitCalcEdit", "X2AbilityToHitCalc_DeadEye", ""),
    (
        "ToHitCalcEdit",
        "X2AbilityToHitCalc_PercentChance",
        "NoGameStateOnMiss PercentToHit",
    ),
    (
        "ToHitCalcEdit",
        "X2AbilityToHitCalc_StatCheck_UnitVsUnit",
        "AttackerStat DefenderStat BaseValue",
    ),
    (
        "TargetStyleEdit",
        "X2AbilityTarget_Single",
        "AllowDestructibleObjects AllowInteractiveObjects IncludeSelf \
        OnlyIncludeTargetsInsideWeaponRange ShowAOE",
    ),
    ("TargetStyleEdit", "X2AbilityTarget_Self", ""),
    (
        "TargetStyleEdit",
        "X2AbilityTarget_Cursor",
        "RestrictToSquadsightRange RestrictToWeaponRange FixedAbilityRange",
    ),
    (
        "TargetStyleEdit",
        "X2AbilityTarget_MovingMelee",
        "MovementRangeAdjustment",
    ),
    (
        "MultiTargetStyleEdit",
        "X2AbilityMultiTarget_Radius",
        "TargetRadius UseWeaponRadius IgnoreBlockingCover AbilityBonusRadii",
    ),
    (
        "MultiTargetStyleEdit",
        "X2AbilityMultiTarget_Cone",
        "ConeEndDiameter ConeLength UseWeaponRangeForLength LockShooterZ",
    ),
    (
        "MultiTargetStyleEdit",
        "X2AbilityMultiTarget_AllUnits",
        "AcceptEnemyUnits AcceptFriendlyUnits RandomlySelectOne RandomChance",
    ),
    ("TriggerEdit", "X2AbilityTrigger_PlayerInput", ""),
    ("TriggerEdit", "X2AbilityTrigger_UnitPostBeginPlay", "Priority"),
    (
        "TriggerEdit",
        "X2AbilityTrigger_EventListener",
        "ListenerEventID ListenerFilter ListenerDeferral ListenerPriority MatchEventID",
    ),
];

/// The struct, the key and its meaning, the most asked for first.
pub const MEANINGS: &[(&str, &str, &str)] = &[
    ("CooldownEdit", "NumTurns", "turns of cooldown"),
    ("CostEdit", "NumPoints", "action points that it costs"),
    ("CostEdit", "ConsumeAllPoints", "using it ends the turn"),
    ("CostEdit", "FreeCost", "a free action"),
    ("WeaponDamageValueEdit", "Damage", "damage of the effect itself"),
    ("WeaponDamageValueEdit", "Spread", "damage varies by this much"),
    ("WeaponDamageValueEdit", "Crit", "extra damage on a critical hit"),
    ("WeaponDamageValueEdit", "Pierce", "armour that it ignores"),
    ("WeaponDamageValueEdit", "Shred", "armour that it destroys"),
    ("EffectEdit", "IgnoreBaseDamage", "leave out the weapon's damage"),
    ("ChargesEdit", "InitialCharges", "charges or uses in a mission"),
    ("CostEdit", "NumCharges", "charges that one use spends"),
    ("CostEdit", "NumAmmo", "ammo that one use spends"),
    ("ToHitCalcEdit", "BuiltInHitMod", "bonus to aim"),
    ("ToHitCalcEdit", "BuiltInCritMod", "bonus to the chance to crit"),
    ("ToHitCalcEdit", "GuaranteedHit", "it cannot miss"),
    ("EffectEdit", "NumTurns", "duration of the effect"),
    ("StatChangeEdit", "StatAmount", "bonus to mobility, aim or other stat"),
    ("MultiTargetStyleEdit", "TargetRadius", "radius of the area"),
    ("ConditionEdit", "Class", "add or remove a condition"),
    ("EffectEdit", "Class", "add or remove an effect"),
    ("CostEdit", "Class", "add or remove a cost"),
    ("TriggerEdit", "Class", "add or remove a trigger"),
    ("ConditionEdit", "ExcludeOrganic", "robots only"),
    ("ConditionEdit", "ExcludeRobotic", "no robots"),
    ("ConditionEdit", "ExcludeFriendlyToSource", "no allies"),
    ("ConditionEdit", "ExcludeHostileToSource", "no enemies"),
    ("CostEdit", "DoNotConsumeAllSoldierAbilities", "exceptions"),
    ("CooldownEdit", "NumTurnsForAI", "the AI's turns of cooldown"),
    ("ChargesEdit", "RemoveCharges", "take its charges away"),
    ("AbilityEdit", "FriendlyName", "the name that players see"),
    ("AbilityEdit", "LongDescription", "the text that players see"),
    ("AbilityEdit", "AdditionalAbilities", "give its owners these too"),
    ("EffectEdit", "ApplyOnTickClass", "edit what it does each turn"),
    ("EffectEdit", "Index", "which of its class, from 0"),
];

/// The same for a flag that is false.
const OPPOSITES: &[(&str, &str, &str)] = &[
    ("CostEdit", "ConsumeAllPoints", "using it does not end the turn"),
    ("CostEdit", "FreeCost", "not a free action"),
    ("EffectEdit", "IgnoreBaseDamage", "count the weapon's damage"),
    ("ToHitCalcEdit", "GuaranteedHit", "it can miss"),
    ("ConditionEdit", "ExcludeOrganic", "not only robots"),
    ("ConditionEdit", "ExcludeRobotic", "robots too"),
    ("ConditionEdit", "ExcludeFriendlyToSource", "allies too"),
    ("ConditionEdit", "ExcludeHostileToSource", "enemies too"),
];

/// The same for the stats that the game's screens call something else.
const STATS: &[(&str, &str, &str)] = &[
    ("ECharStatType", "eStat_Mobility", "mobility"),
    ("ECharStatType", "eStat_Offense", "aim"),
    ("ECharStatType", "eStat_HP", "health"),
    ("ECharStatType", "eStat_Defense", "defence"),
    ("ECharStatType", "eStat_ArmorMitigation", "armour"),
];

/// The game's `X2Ability` has ready-made conditions of these classes, which many abilities hold in common. The mod
/// edits a condition in place.
pub const STOCK_CONDITIONS: [&str; 2] = ["X2Condition_UnitProperty", "X2Condition_Visibility"];

pub fn meaning(kind: &str, key: &str) -> Option<&'static str> {
    let found = MEANINGS
        .iter()
        .chain(STATS)
        .find(|(of, name, _)| *of == kind && *name == key);
    found.map(|(_, _, meaning)| *meaning)
}

pub fn meaning_when_false(kind: &str, key: &str) -> Option<&'static str> {
    let found = OPPOSITES.iter().find(|(of, name, _)| *of == kind && *name == key);
    found.map(|(_, _, meaning)| *meaning)
}

/// The classes that are known to have a key that not all of their family have.
pub fn owners(kind: &str, key: &str) -> Vec<&'static str> {
    let has_it = |keys: &str| keys.split_whitespace().any(|known| known == key);
    let owners = CLASSES.iter().filter(|(of, _, keys)| *of == kind && has_it(keys));
    owners.map(|(_, class, _)| *class).collect()
}
