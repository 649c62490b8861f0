package comp1110.ass1;

/** The connections to make, and the tiles to start with. */
public record Objective(String connections, String tiles, int number) {}
