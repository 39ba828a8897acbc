"""What a game master takes to the table: the room key, the booklet and the bare map."""
