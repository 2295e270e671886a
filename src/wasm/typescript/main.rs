//! Writes the JSON's types in TypeScript.

fn main() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/engine/json.generated.ts");
    std::fs::write(path, raion::typescript_types())
}
