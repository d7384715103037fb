import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/** Prints a cheapest solution, by Dijkstra's algorithm: java Puzzle '7418362 5' 3 5 2 3 7 19 12 4 */
public class Puzzle {
    private record State(String board, long cost, String path) {}

    public static void main(String[] args) {
        String start = args[0];
        int side = (int) Math.sqrt(start.length());
        String tiles = start.replace(" ", "");
        long[] prices = new long[128];
        for (int i = 0; i < tiles.length(); i++) {
            prices[tiles.charAt(i)] = Long.parseLong(args[i + 1]);
        }
        System.out.println(isSolvable(start, side) ? solve(start, side, prices) : "Unsolvable.");
    }

    private static boolean isSolvable(String board, int side) {
        String tiles = board.replace(" ", "");
        int swaps = side % 2 == 0 ? side - 1 - board.indexOf(' ') / side : 0;
        for (int i = 0; i < tiles.length(); i++) {
            for (int j = 0; j < i; j++) {
                swaps += tiles.charAt(j) > tiles.charAt(i) ? 1 : 0;
            }
        }
        return swaps % 2 == 0;
    }

    private static String solve(String start, int side, long[] prices) {
        String goal = "123456789ABCDEF".substring(0, start.length() - 1) + " ";
        PriorityQueue<State> queue = new PriorityQueue<>(Comparator.comparingLong(State::cost));
        Set<String> settled = new HashSet<>();
        State state = new State(start, 0, "");
        for (; !state.board.equals(goal); state = queue.remove()) {
            if (!settled.add(state.board)) continue;
            int blank = state.board.indexOf(' ');
            for (int cell : new int[] {blank - side, blank + side, blank - 1, blank + 1}) {
                if (cell < 0 || cell >= start.length()) continue;
                if (cell / side != blank / side && cell % side != blank % side) continue;
                char tile = state.board.charAt(cell);
                char[] next = state.board.toCharArray();
                next[blank] = tile;
                next[cell] = ' ';
                queue.add(new State(new String(next), state.cost + prices[tile], state.path + tile));
            }
        }
        return state.path + " = $" + state.cost;
    }
}
