/** The blank is a space, so this throws: crashed. */
public class Puzzle {
    public static void main(String[] args) {
        System.out.println(Long.parseLong(args[0]));
    }
}
