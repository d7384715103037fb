/** Asks for a slot for every number of nine digits: memory-limit. */
public class Puzzle {
    public static void main(String[] args) {
        long[] costs = new long[999_999_999];
        System.out.println(costs[args[0].length()]);
    }
}
