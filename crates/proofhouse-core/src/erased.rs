//! Hides a format's deserializer from the types that are read, and the types from it.
//!
//! Serde otherwise compiles the whole YAML reader once for each struct, which is a tenth of the
//! program. The crate `erased-serde` does the same, but turns errors into text, and so would lose
//! their kind and their line.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error, Expected,
    MapAccess, SeqAccess, Unexpected, VariantAccess, Visitor,
};

/// A `T` that is read through this module.
pub struct Erased<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Erased<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = None;
        Seed(&mut |input| T::deserialize(input).map(|it| value = Some(it)))
            .deserialize(deserializer)?;
        value.map(Self).ok_or_else(|| D::Error::custom(UNREAD))
    }
}

/// Works like `serde_json::from_value`, without compiling `T`'s reader another time.
pub fn from_value<T: DeserializeOwned>(value: serde_json::Value) -> serde_json::Result<T> {
    serde_json::from_value(value).map(|Erased(it)| it)
}

const UNREAD: &str = "a value was not read exactly once";

type Names = &'static [&'static str];

/// What a type asks of the format.
enum Ask<'a> {
    Value(Hint, Sink<'a>),
    Part(Part, Seed<'a>),
    NoContent,
}

enum Part {
    /// The next item of a list, key of a mapping, or name of a variant.
    Next,
    /// The value of that key or variant.
    Content,
}

/// What the format has found.
enum Found<'a> {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
    Unit,
    None,
    Some(Input<'a>),
    Newtype(Input<'a>),
    List(Input<'a>),
    Mapping(Input<'a>),
    Variant(Input<'a>),
}

/// The format as a type sees it. It answers whether there was anything left to read.
struct Input<'a>(&'a mut dyn FnMut(Ask<'_>) -> Result<bool, Mistake>);
/// A type's seed as the format sees it.
struct Seed<'a>(&'a mut dyn FnMut(Input<'_>) -> Result<(), Mistake>);
/// A type's visitor as the format sees it.
struct Sink<'a>(&'a mut dyn Take);

trait Take {
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
    fn take(&mut self, found: Found<'_>) -> Result<(), Mistake>;
}

/// An error on the types' side, which keeps enough to become the same error of the format.
#[derive(Debug, thiserror::Error)]
enum Mistake {
    /// The format's own error, which is held where it arose.
    #[error("{0}")]
    Held(String),
    #[error("{0}")]
    Custom(String),
    #[error("invalid type: {0}, expected {1}")]
    Type(String, String),
    #[error("invalid value: {0}, expected {1}")]
    Value(String, String),
    #[error("unknown variant `{0}`")]
    Variant(String, Names),
    #[error("unknown field `{0}`")]
    Field(String, Names),
    #[error("missing field `{0}`")]
    Missing(&'static str),
}

impl Error for Mistake {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Custom(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Type(found.to_string(), expected.to_string())
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Value(found.to_string(), expected.to_string())
    }

    fn unknown_variant(name: &str, known: Names) -> Self {
        Self::Variant(name.to_owned(), known)
    }

    fn unknown_field(name: &str, known: Names) -> Self {
        Self::Field(name.to_owned(), known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }
}

impl Mistake {
    fn into_error<E: Error>(self, held: Option<E>) -> E {
        match self {
            Self::Held(message) => held.unwrap_or_else(|| E::custom(message)),
            Self::Custom(message) => E::custom(message),
            Self::Type(found, wanted) => E::invalid_type(Unexpected::Other(&found), &&*wanted),
            Self::Value(found, wanted) => E::invalid_value(Unexpected::Other(&found), &&*wanted),
            Self::Variant(name, known) => E::unknown_variant(&name, known),
            Self::Field(name, known) => E::unknown_field(&name, known),
            Self::Missing(name) => E::missing_field(name),
        }
    }
}

/// Lets `read` use the format through `answer`, and gives the format's errors back as they were.
fn lend<E: Error>(
    mut answer: impl FnMut(Ask<'_>) -> Result<bool, E>,
    read: impl FnOnce(Input<'_>) -> Result<(), Mistake>,
) -> Result<(), E> {
    let mut held = None;
    let result = read(Input(&mut |ask| {
        answer(ask).map_err(|error| Mistake::Held(held.insert(error).to_string()))
    }));
    result.map_err(|mistake| mistake.into_error(held))
}

/// Returns the answers of a deserializer, which gives one value.
fn answers<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> impl FnMut(Ask<'_>) -> Result<bool, D::Error> {
    let mut unread = Some(deserializer);
    move |ask| match (ask, unread.take()) {
        (Ask::Value(hint, sink), Some(deserializer)) => hint.ask(deserializer, sink).map(|()| true),
        _ => Err(D::Error::custom(UNREAD)),
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        lend(answers(deserializer), self.0)
    }
}

macro_rules! scalars {
    ($($visit:ident $found:ident $(($value:ident: $type:ty))?),*) => {$(
        fn $visit<E: Error>(self $(, $value: $type)?) -> Result<(), E> {
            self.0.take(Found::$found $(($value))?).map_err(|it| it.into_error(None))
        }
    )*};
}

impl<'de> Visitor<'de> for Sink<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    scalars!(
        visit_bool Bool(it: bool), visit_i64 Signed(it: i64), visit_u64 Unsigned(it: u64),
        visit_f64 Float(it: f64), visit_str Text(it: &str), visit_unit Unit, visit_none None
    );

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        lend(answers(inner), |input| self.0.take(Found::Some(input)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        lend(answers(inner), |input| self.0.take(Found::Newtype(input)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        lend(
            |ask| match ask {
                Ask::Part(Part::Next, seed) => Ok(items.next_element_seed(seed)?.is_some()),
                _ => Err(A::Error::custom(UNREAD)),
            },
            |input| self.0.take(Found::List(input)),
        )
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        lend(
            |ask| match ask {
                Ask::Part(Part::Next, seed) => Ok(entries.next_key_seed(seed)?.is_some()),
                Ask::Part(Part::Content, seed) => entries.next_value_seed(seed).map(|()| true),
                _ => Err(A::Error::custom(UNREAD)),
            },
            |input| self.0.take(Found::Mapping(input)),
        )
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<(), A::Error> {
        let (mut choice, mut chosen) = (Some(choice), None::<A::Variant>);
        lend(
            |ask| {
                match (ask, choice.take(), chosen.take()) {
                    (Ask::Part(Part::Next, seed), Some(it), _) => {
                        chosen = Some(it.variant_seed(seed)?.1)
                    }
                    (Ask::NoContent, _, Some(it)) => it.unit_variant()?,
                    (Ask::Part(Part::Content, seed), _, Some(it)) => {
                        it.newtype_variant_seed(seed)?
                    }
                    (Ask::Value(Hint::Tuple(len), sink), _, Some(it)) => {
                        it.tuple_variant(len, sink)?
                    }
                    (Ask::Value(Hint::Struct(_, keys), sink), _, Some(it)) => {
                        it.struct_variant(keys, sink)?
                    }
                    _ => return Err(A::Error::custom(UNREAD)),
                }
                Ok(true)
            },
            |input| self.0.take(Found::Variant(input)),
        )
    }
}

/// A visitor before it has visited, and its value afterwards.
struct Visit<'de, V: Visitor<'de>> {
    visitor: Option<V>,
    value: Option<V::Value>,
    input: PhantomData<&'de ()>,
}

impl<'de, V: Visitor<'de>> Take for Visit<'de, V> {
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.as_ref().map_or(Ok(()), |it| it.expecting(f))
    }

    fn take(&mut self, found: Found<'_>) -> Result<(), Mistake> {
        let visitor = self.visitor.take().ok_or_else(unread)?;
        let value = match found {
            Found::Bool(it) => visitor.visit_bool(it),
            Found::Signed(it) => visitor.visit_i64(it),
            Found::Unsigned(it) => visitor.visit_u64(it),
            Found::Float(it) => visitor.visit_f64(it),
            Found::Text(it) => visitor.visit_str(it),
            Found::Unit => visitor.visit_unit(),
            Found::None => visitor.visit_none(),
            Found::Some(input) => visitor.visit_some(input),
            Found::Newtype(input) => visitor.visit_newtype_struct(input),
            Found::List(input) => visitor.visit_seq(input),
            Found::Mapping(input) => visitor.visit_map(input),
            Found::Variant(input) => visitor.visit_enum(input),
        };
        self.value = Some(value?);
        Ok(())
    }
}

fn unread() -> Mistake {
    Mistake::Custom(UNREAD.to_owned())
}

impl Input<'_> {
    fn visit<'de, V: Visitor<'de>>(self, hint: Hint, visitor: V) -> Result<V::Value, Mistake> {
        let mut visit = Visit {
            visitor: Some(visitor),
            value: None,
            input: PhantomData,
        };
        (self.0)(Ask::Value(hint, Sink(&mut visit)))?;
        visit.value.ok_or_else(unread)
    }

    fn plant<'de, S: DeserializeSeed<'de>>(
        &mut self,
        part: Part,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        let (mut seed, mut value) = (Some(seed), None);
        (self.0)(Ask::Part(
            part,
            Seed(&mut |input| {
                value = Some(seed.take().ok_or_else(unread)?.deserialize(input)?);
                Ok(())
            }),
        ))?;
        Ok(value)
    }
}

/// Declares the hints, each of which stands for one method of `Deserializer`.
macro_rules! hints {
    ($($hint:ident $method:ident $(($($name:ident: $type:ty),*))?),*) => {
        enum Hint { $($hint $(($($type),*))?),* }

        impl Hint {
            fn ask<'de, D: Deserializer<'de>>(self, format: D, sink: Sink<'_>) -> Result<(), D::Error> {
                match self { $(Self::$hint $(($($name),*))? => format.$method($($($name,)*)? sink)),* }
            }
        }

        impl<'de> Deserializer<'de> for Input<'_> {
            type Error = Mistake;

            $(fn $method<V: Visitor<'de>>(self, $($($name: $type,)*)? visitor: V) -> Result<V::Value, Mistake> {
                self.visit(Hint::$hint $(($($name),*))?, visitor)
            })*
        }
    };
}

hints!(
    Any deserialize_any, Bool deserialize_bool, Char deserialize_char, Str deserialize_str,
    I8 deserialize_i8, I16 deserialize_i16, I32 deserialize_i32, I64 deserialize_i64,
    U8 deserialize_u8, U16 deserialize_u16, U32 deserialize_u32, U64 deserialize_u64,
    F32 deserialize_f32, F64 deserialize_f64, String deserialize_string, Bytes deserialize_bytes,
    ByteBuf deserialize_byte_buf, Option deserialize_option, Unit deserialize_unit,
    Seq deserialize_seq, Map deserialize_map, Identifier deserialize_identifier,
    Ignored deserialize_ignored_any, Tuple deserialize_tuple(len: usize),
    UnitStruct deserialize_unit_struct(name: &'static str),
    Newtype deserialize_newtype_struct(name: &'static str),
    TupleStruct deserialize_tuple_struct(name: &'static str, len: usize),
    Struct deserialize_struct(name: &'static str, keys: Names),
    Enum deserialize_enum(name: &'static str, variants: Names)
);

impl<'de> SeqAccess<'de> for Input<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        self.plant(Part::Next, seed)
    }
}

impl<'de> MapAccess<'de> for Input<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        self.plant(Part::Content, seed)?.ok_or_else(unread)
    }
}

impl<'de> EnumAccess<'de> for Input<'_> {
    type Error = Mistake;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        mut self,
        seed: S,
    ) -> Result<(S::Value, Self), Mistake> {
        Ok((self.next_element_seed(seed)?.ok_or_else(unread)?, self))
    }
}

impl<'de> VariantAccess<'de> for Input<'_> {
    type Error = Mistake;

    fn unit_variant(self) -> Result<(), Mistake> {
        (self.0)(Ask::NoContent).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        mut self,
        seed: S,
    ) -> Result<S::Value, Mistake> {
        self.next_value_seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Mistake> {
        self.visit(Hint::Tuple(len), visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: Names, visitor: V) -> Result<V::Value, Mistake> {
        self.visit(Hint::Struct("", keys), visitor)
    }
}
