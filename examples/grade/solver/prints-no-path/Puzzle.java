/** Prints a number, where the answer line needs a path too: review. */
public class Puzzle {
    public static void main(String[] args) {
        System.out.println(java.util.Arrays.stream(args).skip(1).mapToInt(Integer::parseInt).sum());
    }
}
