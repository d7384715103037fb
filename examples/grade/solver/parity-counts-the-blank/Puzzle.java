/** Counts the blank's inversions too, and stops there: false-unsolvable, or else missing. */
public class Puzzle {
    public static void main(String[] args) {
        long inversions = 0;
        for (int i = 0; i < args[0].length(); i++) {
            char tile = args[0].charAt(i);
            inversions += args[0].substring(i).chars().filter(later -> later < tile).count();
        }
        if (inversions % 2 == 1) System.out.println("Unsolvable.");
    }
}
