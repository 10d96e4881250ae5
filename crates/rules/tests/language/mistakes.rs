//! What authors are told about broken books.

use crate::{books_in, compile};

#[test]
fn each_broken_book_gets_its_messages() {
    for (name, text) in books_in("broken") {
        let problems = compile(&text).err().unwrap_or_else(|| panic!("{name} compiles"));
        insta::assert_snapshot!(name, problems);
    }
}
