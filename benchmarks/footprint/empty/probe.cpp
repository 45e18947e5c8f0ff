// What an engine's probe weighs without the engine.
int main() { return 0; }
