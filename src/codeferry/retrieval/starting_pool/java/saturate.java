static int saturate(double reading) {
    return (int) reading;
}
