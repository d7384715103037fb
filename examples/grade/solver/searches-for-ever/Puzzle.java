/**
 * Deepens its search until it finds the goal, with no test of parity: timeout on an unsolvable board.
 * It also reads the costs by tile number: wrong-cost.
 */
public class Puzzle {
    static char[] board;
    static int side;

    public static void main(String[] args) {
        board = args[0].toCharArray();
        side = (int) Math.sqrt(board.length);
        String path = null;
        for (int depth = 0; path == null; depth++) path = search(args[0].indexOf(' '), -1, depth);
        int cost = path.chars().map(tile -> Integer.parseInt(args[Character.digit(tile, 16)])).sum();
        System.out.println(path + " = $" + cost);
    }

    static String search(int blank, int previous, int depth) {
        int astray = 0;
        for (int i = 0; i < board.length - 1; i++) astray += Character.digit(board[i], 16) == i + 1 ? 0 : 1;
        if (astray == 0 || astray > depth) return astray == 0 ? "" : null;
        for (int to = 0; to < board.length; to++) {
            int apart = Math.abs(to - blank);
            if (to == previous || !(apart == side || apart == 1 && to / side == blank / side)) continue;
            char tile = board[blank] = board[to];
            board[to] = ' ';
            String rest = search(to, blank, depth - 1);
            board[to] = tile;
            board[blank] = ' ';
            if (rest != null) return tile + rest;
        }
        return null;
    }
}
