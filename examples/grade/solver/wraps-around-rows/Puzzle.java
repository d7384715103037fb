import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;

/** Takes the end of one row for a neighbour of the start of the next: illegal-move. */
public class Puzzle {
    public static void main(String[] args) {
        int cells = args[0].length(), width = cells == 16 ? 4 : 3;
        String goal = "123456789ABCDEF".substring(0, cells - 1) + " ";
        var moves = new LinkedHashMap<>(java.util.Map.of(args[0], ""));
        var open = new LinkedList<>(List.of(args[0]));
        while (!moves.containsKey(goal)) {
            String board = open.remove();
            for (int step : List.of(-1, 1, -width, width)) {
                int from = board.indexOf(' ') + step;
                if (from < 0 || from >= cells) continue;
                var moved = new StringBuilder(board.replace(' ', board.charAt(from)));
                moved.setCharAt(from, ' ');
                moves.computeIfAbsent(moved.toString(), fresh -> {
                    open.add(fresh);
                    return moves.get(board) + board.charAt(from);
                });
            }
        }
        long total = 0;
        for (char tile : moves.get(goal).toCharArray()) {
            total += Long.parseLong(args[args[0].replace(" ", "").indexOf(tile) + 1]);
        }
        System.out.println(moves.get(goal) + " = $" + total);
    }
}
