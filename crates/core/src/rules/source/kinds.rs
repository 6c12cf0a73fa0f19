//! The kinds of node that a walk tells apart, and what a node can be to its parent. Each has its names in the grammars.

macro_rules! by_name {
    (enum $name:ident { $($(#[$doc:meta])* $variant:ident $($written:literal)*,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            fn listed(name: &str) -> Option<Self> {
                match name {
                    $($($written => Some(Self::$variant),)*)*
                    _ => None,
                }
            }
        }
    };
}

by_name! {
    enum Kind {
        Identifier "identifier" "type_identifier",
        This "this",
        /// What `import(…)` calls.
        Import "import",
        True "true",
        False "false",
        Number "number" "integer" "float",
        /// Whatever else holds nothing of its operands.
        Constant "null" "none" "undefined" "regex" "meta_property" "unary_expression" "not_operator",
        String "string",
        Template "template_string",
        JoinedStrings "concatenated_string",
        Quote "string_start" "string_end",
        Text "string_content" "string_fragment" "escape_sequence",
        Interpolation "template_substitution" "interpolation",
        List "array" "list" "tuple" "set" "expression_list",
        Object "object",
        Dictionary "dictionary",
        Pair "pair",
        ComputedKey "computed_property_name",
        Shorthand "shorthand_property_identifier",
        Spread "spread_element" "list_splat" "dictionary_splat",
        Comprehension "list_comprehension" "set_comprehension" "generator_expression",
        DictionaryComprehension "dictionary_comprehension",
        ForClause "for_in_clause",
        IfClause "if_clause",

        Member "member_expression" "attribute",
        Subscript "subscript_expression" "subscript",
        Slice "slice",
        Call "call" "call_expression",
        New "new_expression",
        Arguments "arguments" "argument_list",
        KeywordArgument "keyword_argument",
        Binary "binary_expression" "binary_operator" "boolean_operator",
        Operator,
        Comparison "comparison_operator",
        Ternary "ternary_expression",
        Conditional "conditional_expression",
        /// It stands for its first child.
        Cast "as_expression" "satisfies_expression" "non_null_expression",
        /// It stands for its last child.
        Wrapper "parenthesized_expression" "await_expression" "await" "sequence_expression" "type_assertion",
        Assignment "assignment" "assignment_expression",
        AugmentedAssignment "augmented_assignment" "augmented_assignment_expression",
        NamedExpression "named_expression",
        Yield "yield" "yield_expression",

        Lambda "arrow_function" "function_expression" "generator_function" "lambda",
        /// JavaScript's, which holds from the first line.
        FunctionDeclaration "function_declaration" "generator_function_declaration",
        FunctionDefinition "function_definition",
        Method "method_definition",
        Class "class" "class_declaration" "abstract_class_declaration",
        /// Python's, whose body is a scope.
        ClassDefinition "class_definition",
        Heritage "class_heritage",
        FieldDefinition "field_definition" "public_field_definition",
        Decorated "decorated_definition",
        Decorator "decorator",

        Declaration "lexical_declaration" "variable_declaration",
        Declarator "variable_declarator",
        Parameter "required_parameter" "optional_parameter",
        DefaultParameter "default_parameter" "typed_default_parameter",
        TypedParameter "typed_parameter",
        PairPattern "pair_pattern",
        ShorthandPattern "shorthand_property_identifier_pattern",
        DefaultPattern "assignment_pattern" "object_assignment_pattern",
        AsPattern "as_pattern",
        ImportStatement "import_statement",
        ImportFrom "import_from_statement",
        Export "export_statement",
        Specifier "import_specifier" "export_specifier" "aliased_import",
        DottedName "dotted_name",
        RequireClause "import_require_clause",
        Wildcard "wildcard_import",

        Block "block",
        ScopedBlock "statement_block",
        If "if_statement",
        Elif "elif_clause",
        For "for_statement",
        ForIn "for_in_statement",
        Branching "while_statement" "try_statement" "switch_statement" "match_statement",
        Return "return_statement",
        Assert "assert_statement",
        Global "global_statement" "nonlocal_statement",

        Type "type" "type_annotation" "asserts_annotation" "type_predicate_annotation" "type_arguments"
            "type_parameters" "type_alias_declaration" "interface_declaration" "implements_clause"
            "function_signature" "method_signature" "abstract_method_signature" "index_signature",
        Comment "comment",
        Error "ERROR",
        /// Any other pattern.
        Pattern,
        /// Any other statement.
        Statement,
        Other,
    }
}

by_name! {
    enum Field {
        Alias "alias",
        Alternative "alternative",
        Arguments "arguments",
        Body "body",
        Condition "condition",
        Consequence "consequence",
        Definition "definition",
        Flags "flags",
        Function "function" "constructor",
        Index "index" "subscript",
        Key "key",
        Left "left",
        Name "name",
        Object "object",
        Operator "operator",
        Parameter "parameter",
        Parameters "parameters",
        Pattern "pattern",
        Property "property" "attribute",
        Right "right",
        Source "source" "module_name",
        Superclasses "superclasses",
        Type "type",
        Value "value",
        Other,
    }
}

impl Kind {
    /// `None` for a keyword, a punctuation mark or a modifier, which a tree leaves out.
    pub fn of(name: &str, is_named: bool) -> Option<Self> {
        match name {
            "\"" | "'" | "`" => Some(Self::Quote),
            "line_continuation" | "optional_chain" | "accessibility_modifier" | "override_modifier" => None,
            _ if !is_named => None,
            _ => Some(Self::listed(name).unwrap_or(match name {
                _ if name.contains("pattern") => Self::Pattern,
                _ if name.ends_with("_statement") => Self::Statement,
                _ => Self::Other,
            })),
        }
    }

    pub fn is_function(self) -> bool {
        matches!(self, Self::Lambda | Self::FunctionDeclaration | Self::FunctionDefinition | Self::Method)
    }

    pub fn is_class(self) -> bool {
        matches!(self, Self::Class | Self::ClassDefinition)
    }

    pub fn is_statement(self) -> bool {
        matches!(
            self,
            Self::Statement | Self::Return | Self::Assert | Self::If | Self::For | Self::ForIn | Self::Branching
        )
    }

    pub fn is_branch_or_loop(self) -> bool {
        matches!(self, Self::If | Self::IfClause | Self::For | Self::ForIn | Self::ForClause | Self::Branching)
    }

    /// Whether it only makes a value of its children, and so binds no name and has no effect of its own.
    #[rustfmt::skip]
    pub fn is_passive(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Identifier | This | True | False | Number | Constant | String | Template | JoinedStrings | Quote | Text
                | Interpolation | List | Object | Dictionary | Pair | Shorthand | Spread | Member | Subscript | Slice
                | Arguments | KeywordArgument | Binary | Operator | Comparison | Ternary | Conditional | Cast | Wrapper
                | Pattern | Type | Comment | Statement | Other
        )
    }
}

impl Field {
    pub fn of(name: &str) -> Self {
        Self::listed(name).unwrap_or(Self::Other)
    }
}
