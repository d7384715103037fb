/** Does not compile: build-failed. */
public class Puzzle {
    public static void main(String[] args) {
        System.out.println(new PriorityQueue<String>());
    }
}
