//! Links to rooms, as release 0.1.0 wrote and read them, still name the same rooms.

use std::collections::BTreeMap;

use stackwell_net::Invitation;

#[test]
fn room_links_name_the_same_server_and_code() {
    let rooms: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../../../tests/corpus/v1/rooms.json")).unwrap();
    assert!(!rooms.is_empty());
    for (link, room) in rooms {
        let invitation = Invitation::parse(&link, &"example.net".parse().unwrap()).unwrap();
        assert_eq!(invitation.to_string(), room, "{link}");
    }
}
