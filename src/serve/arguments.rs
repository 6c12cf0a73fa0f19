//! A tool's parameters, declared once for its schema and for checking a call.

use serde_json::{Map, Value, json};

use super::error::ToolError;
use toolvet_core::text::listed;

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Flag,
    OneOf(&'static [&'static str]),
}

pub struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub is_required: bool,
    pub description: &'static str,
}

impl Parameter {
    pub const fn required(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, is_required: true, description }
    }

    pub const fn optional(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, is_required: false, description }
    }

    fn schema(&self) -> (String, Value) {
        let mut schema = match self.kind {
            Kind::Text => json!({ "type": "string" }),
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::OneOf(words) => json!({ "type": "string", "enum": words }),
        };
        schema["description"] = self.description.into();
        (self.name.into(), schema)
    }

    fn check(&self, value: &Value) -> Result<(), ToolError> {
        let expected = match self.kind {
            _ if value.is_null() && !self.is_required => return Ok(()),
            Kind::Text if !value.is_string() => "text".into(),
            Kind::Flag if !value.is_boolean() => "true or false".into(),
            Kind::OneOf(words) if !words.iter().any(|word| value == word) => listed(words, "or"),
            _ => return Ok(()),
        };
        Err(ToolError::WrongType { parameter: self.name, expected })
    }
}

pub fn schema(parameters: &[Parameter]) -> Value {
    let required: Vec<&str> = parameters.iter().filter(|one| one.is_required).map(|one| one.name).collect();
    let properties: Map<String, Value> = parameters.iter().map(Parameter::schema).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// Arguments that fit their parameters.
pub struct Arguments<'a>(&'a Value);

impl<'a> Arguments<'a> {
    pub fn check(given: &'a Value, parameters: &[Parameter]) -> Result<Self, ToolError> {
        let names = || parameters.iter().map(|parameter| parameter.name);
        if given.as_object().into_iter().flat_map(Map::keys).any(|key| names().all(|name| name != key)) {
            return Err(ToolError::UnknownArgument { known: listed(names(), "and") });
        }
        parameters.iter().try_for_each(|parameter| parameter.check(&given[parameter.name]))?;
        Ok(Self(given))
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.0[name].as_str()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.0[name] == true
    }
}
