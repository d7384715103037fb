import java.util.ArrayList;
import java.util.List;

/** As much of Board as the part `neighbors` needs. Keep this file from students. */
public class Board {
    private final int[][] tiles;

    public Board(int[][] tiles) {
        this.tiles = new int[tiles.length][];
        for (int row = 0; row < tiles.length; row++) this.tiles[row] = tiles[row].clone();
    }

    public Iterable<Board> neighbors() {
        int side = tiles.length, blank = 0;
        while (tiles[blank / side][blank % side] != 0) blank++;
        List<Board> boards = new ArrayList<>();
        for (int cell = 0; cell < side * side; cell++) {
            if (Math.abs(cell / side - blank / side) + Math.abs(cell % side - blank % side) != 1) continue;
            Board next = new Board(tiles);
            next.tiles[blank / side][blank % side] = tiles[cell / side][cell % side];
            next.tiles[cell / side][cell % side] = 0;
            boards.add(next);
        }
        return boards;
    }

    public String toString() {
        StringBuilder text = new StringBuilder().append(tiles.length);
        for (int[] row : tiles) for (int tile : row) text.append(' ').append(tile);
        return text.toString();
    }
}
