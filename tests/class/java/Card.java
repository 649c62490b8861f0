/** A card, suit first. */
record Card(String text) {
    boolean matches(Card other) {
        return text.charAt(0) == other.text.charAt(0) || text.charAt(1) == other.text.charAt(1);
    }
}
