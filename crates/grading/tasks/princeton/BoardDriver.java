import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

/** Calls one method of a student's Board: java BoardDriver METHOD FILE. */
public class BoardDriver {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(new File(args[1]));
        int side = in.nextInt();
        int[][] tiles = new int[side][side];
        for (int cell = 0; cell < side * side; cell++) tiles[cell / side][cell % side] = in.nextInt();
        Object value = Board.class.getMethod(args[0]).invoke(new Board(tiles));
        if (!(value instanceof Iterable)) {
            System.out.println(value);
            return;
        }
        // The neighbours may come in any order.
        List<String> boards = new ArrayList<>();
        for (Object board : (Iterable<?>) value) boards.add(board.toString().trim().replaceAll("\\s+", " "));
        Collections.sort(boards);
        boards.forEach(System.out::println);
    }
}
