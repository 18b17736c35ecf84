//! What one UnrealScript file tells: its class, the classes that it makes, and the abilities that it defines.

/// Where an ability's template is started, and which argument is its name.
const MAKERS: [(&str, usize); 2] = [("CREATE_X2ABILITY_TEMPLATE", 1), ("PurePassive", 0)];

#[derive(Default)]
pub struct Script<'a> {
    pub class: &'a str,
    pub parent: Option<&'a str>,
    pub is_abstract: bool,
    pub variables: Vec<&'a str>,
    pub functions: Vec<Function<'a>>,
}

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    /// The classes that it makes objects of.
    pub makes: Vec<&'a str>,
    pub abilities: Vec<&'a str>,
    /// Whether its caller names the ability.
    pub takes_the_name: bool,
    /// Each function that it calls with a name first, and that name.
    pub calls: Vec<(&'a str, &'a str)>,
}

fn is_in_a_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Words, texts with their quotes, and single signs; no comments.
fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => through("\n"),
            '/' if rest.starts_with("/*") => through("*/"),
            '"' | '\'' => rest[1..].find([first, '\n']).map_or(rest.len(), |at| at + 2),
            _ => rest
                .find(|c| !is_in_a_word(c))
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        };
        let (token, after) = rest.split_at(length);
        if first != '/' {
            tokens.push(token);
        }
        rest = after.trim_start();
    }
    tokens
}

fn is(token: &str, word: &str) -> bool {
    token.eq_ignore_ascii_case(word)
}

fn name_in(token: &str) -> Option<&str> {
    let name = token.strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"'])?;
    (!name.is_empty() && name.chars().all(is_in_a_word)).then_some(name)
}

/// The name that an expression stands for, where the file itself says: `'Name'` or `default.Variable`.
fn constant<'a>(expression: &[&'a str], defaults: &[&'a str]) -> Option<&'a str> {
    match expression {
        [first, ".", variable, ..] if is(first, "default") => name_in(assigned(variable, defaults)?.first()?),
        [first, ..] => name_in(first),
        [] => None,
    }
}

/// All that follows the first `variable =`.
fn assigned<'t, 'a>(variable: &str, tokens: &'t [&'a str]) -> Option<&'t [&'a str]> {
    let at = tokens
        .windows(2)
        .position(|pair| is(pair[0], variable) && pair[1] == "=")?;
    Some(&tokens[at + 2..])
}

fn function<'a>(tokens: &[&'a str], defaults: &[&'a str]) -> Function<'a> {
    let mut function = Function {
        name: tokens.windows(2).find(|pair| pair[1] == "(").map_or("", |pair| pair[0]),
        ..Function::default()
    };
    let signature = tokens.split(|token| *token == "{").next().unwrap_or_default();
    for at in signature.len()..tokens.len() {
        match &tokens[at..] {
            [new, class, name, ..] if is(new, "new") && is(class, "class") => function.makes.extend(name_in(name)),
            [called, "(", arguments @ ..] => {
                let Some((_, position)) = MAKERS.iter().find(|(maker, _)| is(called, maker)) else {
                    function
                        .calls
                        .extend(constant(arguments, defaults).map(|name| (*called, name)));
                    continue;
                };
                let argument = arguments
                    .split(|token| [",", ")"].contains(token))
                    .nth(*position)
                    .unwrap_or_default();
                let name = constant(argument, defaults);
                function.takes_the_name |= name.is_none();
                let usual = || constant(assigned(argument.first()?, signature)?, defaults);
                function.abilities.extend(name.or_else(usual));
            }
            _ => {}
        }
    }
    function
}

/// `None` for a file that declares no class.
pub fn read(source: &str) -> Option<Script<'_>> {
    let tokens = tokens(source);
    let declaration = &tokens[tokens.iter().position(|token| is(token, "class"))?..];
    let declaration = declaration.split(|token| *token == ";").next()?;
    let end_of_code = tokens.iter().position(|token| is(token, "defaultproperties"));
    let (code, defaults) = tokens.split_at(end_of_code.unwrap_or(tokens.len()));

    let mut script = Script {
        class: declaration.get(1)?,
        parent: declaration
            .windows(2)
            .find(|pair| is(pair[0], "extends"))
            .map(|pair| pair[1]),
        is_abstract: declaration.iter().any(|token| is(token, "abstract")),
        ..Script::default()
    };
    for statement in code.split_inclusive(|token| *token == ";") {
        if statement.iter().any(|token| is(token, "var")) {
            let named = statement.windows(2).filter(|pair| [",", ";", "["].contains(&pair[1]));
            script.variables.extend(named.map(|pair| pair[0]));
        }
    }
    for part in code.split(|token| is(token, "function")).skip(1) {
        script.functions.push(function(part, defaults));
    }
    Some(script)
}
