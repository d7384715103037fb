/** Slides one tile and claims success: not-at-goal, or missed-unsolvable. */
public class Puzzle {
    public static void main(String[] args) {
        int left = args[0].indexOf(' ') - 1;
        System.out.println(args[0].charAt(left) + " = $" + args[left + 1]);
    }
}
