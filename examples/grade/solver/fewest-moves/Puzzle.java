import java.util.ArrayDeque;
import java.util.HashMap;

/** Searches breadth first, with debugging output. A short path may be a dear one: suboptimal. */
public class Puzzle {
    public static void main(String[] args) {
        var paths = new HashMap<String, String>();
        var queue = new ArrayDeque<String>();
        paths.put(args[0], "");
        queue.add(args[0]);
        int n = args[0].length() == 9 ? 3 : 4;
        System.out.println("DEBUG side = " + n);
        for (String at; (at = queue.poll()) != null; ) {
            if (at.equals(n == 3 ? "12345678 " : "123456789ABCDEF ")) {
                String order = args[0].replace(" ", "");
                int cost = paths.get(at).chars().map(t -> Integer.parseInt(args[1 + order.indexOf(t)])).sum();
                System.out.printf("%s = $%d%nseen = %d%n", paths.get(at), cost, paths.size());
                return;
            }
            for (int i = 0, gap = at.indexOf(' '); i < n * n; i++) {
                if (Math.abs(i / n - gap / n) + Math.abs(i % n - gap % n) != 1) continue;
                String next = at.replace(' ', '#').replace(at.charAt(i), ' ').replace('#', at.charAt(i));
                if (paths.putIfAbsent(next, paths.get(at) + at.charAt(i)) == null) queue.add(next);
            }
        }
        System.out.println("Unsolvable.");
    }
}
