static int dropTicket(List<Integer> queue, int ticket) {
    if (!queue.remove(Integer.valueOf(ticket)) && !queue.isEmpty()) {
        queue.remove(0);
    }
    return queue.size();
}
